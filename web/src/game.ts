// The open record, which web/core/game.c keeps. A method throws a Refusal, and changes nothing, if it cannot be done.
import type { MovePath, Point, Rule, Side, View } from "./messages";
import type { Module } from "./module";

/** A line, as the choice among the children at each step. */
export type Path = number[];

export interface Snapshot {
  sgf: string;
  game: number;
  path: Path;
  depth: number;
}

export type SaveFormat = "sgf" | "psq" | "txt" | "svg";

export class Game {
  view!: View;
  /** Changes whenever a path may have come to mean another line. */
  layout = 0;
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

  /** Whether the position lies on that line, or after it. */
  follows(path: Path): boolean {
    return path.slice(0, this.view.depth).every((choice, index) => this.view.line[index].choice === choice);
  }

  start(rule: Rule, size: number): void {
    this.rearrange({ do: "start", rule, width: size, height: size });
  }

  /** Returns what was left out or guessed. A record that must be flawless is refused instead. */
  open(name: string, file: Uint8Array, flawless = false): string[] {
    return this.rearrange<{ notes: string[] }>({ do: "open", name, flawless }, file).notes;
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
    this.layout += Number(game !== this.view.game);
    this.look();
  }

  play(move: Point): void {
    this.change({ do: "play", move });
  }

  takeBack(): void {
    this.rearrange({ do: "take back" });
  }

  /** Deletes the move with all that follows it. */
  delete(): void {
    this.rearrange({ do: "delete" });
  }

  /** Makes the line in hand the main line. */
  promote(): void {
    if (this.path.some((choice) => choice > 0)) {
      this.rearrange({ do: "promote" });
    }
  }

  edit(points: Point[], stone: Side | null, side?: Side): void {
    this.rearrange({ do: "edit", points, stone, side });
  }

  fault(path: Path, degree: 1 | 2, better: Point[]): void {
    this.change({ do: "fault", path, degree, moves: better });
  }

  setRule(rule: Rule): void {
    this.rearrange({ do: "describe", rule });
  }

  describe(texts: { black?: string; white?: string; comment?: string }): void {
    this.change({ do: "describe", ...texts });
  }

  snapshot(): Snapshot {
    this.sgf ??= this.save("sgf").text;
    return { sgf: this.sgf, game: this.view.game, path: this.path, depth: this.view.depth };
  }

  restore({ sgf, game, path, depth }: Snapshot): void {
    this.open(".sgf", new TextEncoder().encode(sgf));
    this.go(depth, path, game);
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

  private rearrange<Reply>(request: object, file?: Uint8Array): Reply {
    const reply = this.change<Reply>(request, file);
    this.layout++;
    return reply;
  }
}
