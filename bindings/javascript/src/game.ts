// A game under one rule. It is plain data, which ../core/rules.c judges.
import { DEFAULT_LOADER, type Loader } from "./loader";
import type { Point, Position, Result, Rule, Side } from "./messages";
import { Module, SenteError } from "./module";

export interface Setting {
  rule?: Rule;
  /** One side, or the width and the height, from 5 to 26. */
  size?: number | [number, number];
  /** Set-up stones, after which `turn` is to move. */
  stones?: { point: Point; side: Side }[];
  turn?: Side;
  /** A list, or a text such as "h8 i9". */
  moves?: Point[] | string;
  loader?: Loader;
}

export interface Reading {
  /** Of the file, whose extension helps to tell the format. */
  name?: string;
  /** In place of the record's, as is `encoding`. */
  rule?: Rule;
  encoding?: string;
  /** For a record that states none. */
  size?: number;
  /** Hears of each thing that was left out or guessed. */
  onNote?(note: string): void;
  loader?: Loader;
}

export type Format = "sgf" | "psq" | "json" | "txt" | "svg" | "diagram";

interface Content {
  position: Position;
  moves: Point[];
  tags: Record<string, string>;
}

interface Look {
  position: Position;
  result: Result | null;
  legal: Point[];
  forbidden: Point[];
}

const modules = new WeakMap<WebAssembly.Module, Promise<Module>>();

export async function loadRules(loader = DEFAULT_LOADER): Promise<Module> {
  const code = await loader.code("rules.wasm");
  const module = modules.get(code) ?? Module.start(code);
  modules.set(code, module);
  return module;
}

function bytesOf(record: string | Uint8Array): Uint8Array {
  if (typeof record !== "string" && !(record instanceof Uint8Array)) {
    throw new TypeError("a record must be a string or a Uint8Array");
  }
  return typeof record === "string" ? new TextEncoder().encode(record) : record;
}

function tell(notes: string, onNote?: (note: string) => void): void {
  notes.match(/.+/g)?.forEach((note) => onNote?.(note));
}

/** A method that throws a SenteError has changed nothing. */
export class Game {
  private looked: Look | null = null;

  private constructor(
    private readonly module: Module,
    private readonly content: Content,
  ) {}

  static async create(setting: Setting = {}): Promise<Game> {
    const { rule = "freestyle", size = 15, stones = [], turn = "black", moves = [] } = setting;
    const [width, height] = Array.isArray(size) ? size : [size, size];
    const position = {
      rule,
      width,
      height,
      side: turn,
      stones: stones.map((stone) => ({ ...stone, number: 0 })),
    };
    const game = new Game(await loadRules(setting.loader), { position, moves: [], tags: {} });
    // Checks the setting.
    game.look();
    for (const move of typeof moves === "string" ? (moves.match(/\S+/g) ?? []) : moves) {
      game.play(move);
    }
    return game;
  }

  /** The main line of the first game, in any format that `sente convert` reads but .rif. */
  static async read(record: string | Uint8Array, reading: Reading = {}): Promise<Game> {
    return (await Game.readGames(record, reading, false))[0];
  }

  static readAll(record: string | Uint8Array, reading: Reading = {}): Promise<Game[]> {
    return Game.readGames(record, reading, true);
  }

  private static async readGames(
    record: string | Uint8Array,
    reading: Reading,
    all: boolean,
  ): Promise<Game[]> {
    const module = await loadRules(reading.loader);
    const { name, rule, size } = reading;
    const encoding = typeof record === "string" ? "UTF-8" : reading.encoding;
    const request = { do: "read", name, rule, size, encoding, all };
    const { games, notes } = module.call<{ games: Content[]; notes: string }>(request, bytesOf(record));
    tell(notes, reading.onNote);
    return games.map((content) => new Game(module, content));
  }

  get moves(): Point[] {
    return [...this.content.moves];
  }

  /** Facts under their SGF names, such as PB and PW. RE lasts until the position changes. */
  get tags(): Record<string, string> {
    return this.content.tags;
  }

  get position(): Position {
    return structuredClone(this.look().position);
  }

  get turn(): Side {
    return this.look().position.side;
  }

  /** By the rule, and null while play goes on. */
  get result(): Result | null {
    return this.look().result;
  }

  /** Without "pass", which is always allowed in an unfinished game. */
  get legalMoves(): Point[] {
    return [...this.look().legal];
  }

  /** Those that Renju forbids to Black, whoever is to move. */
  get forbiddenPoints(): Point[] {
    return [...this.look().forbidden];
  }

  play(move: Point): void {
    const { position, moves } = this.content;
    moves.push(this.module.call({ do: "play", position, moves, move }));
    this.changed();
  }

  undo(): void {
    if (!this.content.moves.pop()) {
      throw new SenteError("there is no move to undo");
    }
    this.changed();
  }

  copy(): Game {
    return new Game(this.module, structuredClone(this.content));
  }

  /** `onNote` hears of what the format cannot hold. */
  write(format: Format = "sgf", onNote?: (note: string) => void): string {
    const request = { do: "write", ...this.content, format };
    const { text, notes } = this.module.call<{ text: string; notes: string }>(request);
    tell(notes, onNote);
    return text;
  }

  toString(): string {
    return this.write("diagram");
  }

  private look(): Look {
    const { position, moves } = this.content;
    return (this.looked ??= this.module.call<Look>({ do: "look", position, moves }));
  }

  private changed(): void {
    this.looked = null;
    delete this.content.tags.RE;
  }
}

/** Rejects with a SenteError that names the hole, unless the proof is whole. It uses the rules alone. */
export async function checkProof(proof: string | Uint8Array, loader?: Loader): Promise<void> {
  (await loadRules(loader)).call({ do: "check" }, bytesOf(proof));
}
