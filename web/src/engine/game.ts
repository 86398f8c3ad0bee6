// The open record, which web/core/game.c keeps. A method that throws a SenteError has changed nothing.
import type { Module } from "sente-gomoku/module";
import type { Action, MovePath, OpeningRule, Point, Review, Rule, Side, View } from "./messages";

/** A line, as the choice among the children at each step. */
export type Path = number[];

export interface Snapshot {
  sgf: string;
  game: number;
  path: Path;
  depth: number;
  /** Decisions of the opening that the record does not hold. */
  tried?: string;
}

export type SaveFormat = "sgf" | "psq" | "txt" | "svg";

export interface Reading {
  /** Unless null, nothing was opened: these are the record's words for its rule, which may be none. */
  unknown_rule: string | null;
  /** What was left out or guessed. */
  notes: string[];
}

interface Wishes {
  /** For a record that states none, as is `size`. */
  rule?: Rule;
  size?: number;
  /** For a file that declares none. Without it, the bytes are UTF-8 whatever they declare. */
  encoding?: string;
  /** For what the page itself has written. */
  stored?: boolean;
  /** Refuses a record that would have notes. */
  flawless?: boolean;
}

export class Game {
  view!: View;
  private sgf: string | null = null;

  constructor(private readonly module: Module) {
    this.look();
  }

  get path(): Path {
    return this.view.line.map((step) => step.choice);
  }

  get atEnd(): boolean {
    return this.view.depth === this.view.line.length;
  }

  get onMainLine(): boolean {
    return this.path.every((choice) => choice === 0) && !this.view.opening.departs;
  }

  /** Whether there is nothing in the record to lose. */
  get isBlank(): boolean {
    const { line, position, games, comment, title, marks } = this.view;
    return line.length + position.stones.length + marks.length === 0 && games === 1 && !comment && !title;
  }

  /** The path along the steps with these keys, as far as they exist. */
  locate(keys: number[]): Path {
    return this.module.call<{ path: Path }>({ do: "locate", keys }).path;
  }

  /** Works on one game of the collection, and comes back. */
  within<Value>(index: number, work: () => Value): Value {
    const { path, view } = this;
    if (index === view.game) {
      return work();
    }
    this.go(0, [], index);
    const value = work();
    this.go(view.depth, path, view.game);
    return value;
  }

  start(rule: Rule, width: number, height = width): void {
    this.change({ do: "start", rule, width, height });
  }

  open(name: string, file: Uint8Array, wishes: Wishes = {}): Reading {
    return this.change({ do: "open", name, ...wishes }, file);
  }

  /** The notes say what the format cannot hold. */
  save(format: SaveFormat, numbered = false): { text: string; notes: string[] } {
    return this.module.call({ do: "save", format, numbered });
  }

  movePath(whole: boolean): MovePath {
    return this.module.call({ do: "move_path", whole });
  }

  go(depth: number, path = this.path, game = this.view.game): void {
    this.module.call({ do: "go", game, path, depth });
    this.look();
  }

  play(move: Point): void {
    this.change({ do: "play", move });
  }

  /**
   * Shows the position after all these actions under the record's opening rule.
   * At the end of the main line they replace the record's. Elsewhere they are tried, until promote().
   */
  decide(actions: Action[]): void {
    this.change({ do: "decide", rule: this.view.opening.rule, actions });
  }

  /** Goes back to just before one of the actions so far, and changes nothing in the record. */
  rewind(index: number): void {
    const { rule, actions } = this.view.opening;
    this.module.call({ do: "decide", rule, actions: actions.slice(0, index), only_tried: true });
    this.look();
  }

  /** What an opening rule asks of a game. */
  demands(rule: OpeningRule): { least_side: number; renju: boolean } {
    return this.module.call({ do: "opening rule", rule });
  }

  takeBack(): void {
    this.change({ do: "take back" });
  }

  /** Deletes the move with all that follows it. */
  delete(): void {
    this.change({ do: "delete" });
  }

  /** Makes the line in hand the main line, with its decisions. */
  promote(): void {
    if (!this.onMainLine) {
      this.change({ do: "promote" });
    }
  }

  edit(points: Point[], stone: Side | null, side?: Side): void {
    this.change({ do: "edit", points, stone, side });
  }

  /**
   * Gives a line the notes that `sente review --sgf` writes, or with no review takes them away.
   * If the game is the page's `own`, no mark in it is a person's, and all on the line go.
   */
  annotate(path: Path, review?: Review, own = false): void {
    const { line, depth } = this.view;
    this.change({ do: "annotate", path, review, own });
    const kept = this.locate(line.map(({ key }) => key));
    this.go(Math.min(depth, kept.length), kept);
  }

  /** `symmetry` is one of engine/symmetry.h. */
  transform(symmetry: number): void {
    this.change({ do: "transform", symmetry });
  }

  setRule(rule: Rule): void {
    this.change({ do: "describe", rule });
  }

  /** With null, the record names none. */
  setOpeningRule(rule: OpeningRule | null): void {
    this.change({ do: "describe", opening: rule ?? "" });
  }

  describe(texts: { black?: string; white?: string; comment?: string }): void {
    this.change({ do: "describe", ...texts });
  }

  snapshot(): Snapshot {
    this.sgf ??= this.save("sgf").text;
    const { game, depth, opening } = this.view;
    const tried = opening.trying ? opening.actions.slice(0, opening.known).join(" ") : undefined;
    return { sgf: this.sgf, game, path: this.path, depth, tried };
  }

  restore({ sgf, game, path, depth, tried }: Snapshot): void {
    this.open(".sgf", new TextEncoder().encode(sgf), { stored: true });
    this.sgf = sgf;
    this.module.call({ do: "go", game, path, depth, tried });
    this.look();
  }

  private look(): void {
    this.view = this.module.call({ do: "view" });
  }

  private change<Reply>(request: object, file?: Uint8Array): Reply {
    const reply = this.module.call<Reply>(request, file);
    this.sgf = null;
    this.look();
    return reply;
  }
}
