// What passes between the page and the book's worker. docs/players/book.md describes an entry's fields.
import type { Line, Point, Position, Result, Rule, Score } from "../engine/messages";

/** A position, by where its game began and the moves since. */
export interface Place {
  position: Position;
  moves: Point[];
}

type Outcome = "win" | "loss" | "draw";

export interface Verdict extends Partial<Score> {
  proven: Outcome | null;
  /** By an imported file. */
  claimed: Outcome | null;
  claimed_in?: number;
}

interface Facts extends Verdict {
  comment: string | null;
  flags: ("marked" | "start" | "forced" | "excluded")[];
  games: { count: number } & Record<Result, number>;
}

/** Its verdict is for the side that makes it. */
export interface BookMove extends Facts {
  move: Point;
  mirror_of: Point | null;
  label: string | null;
  depth?: number;
}

export interface BookEntry extends Facts {
  found: boolean;
  best: Point | null;
  search?: { depth: number };
  marks: { point: Point; shape: "label" | "triangle" | "square" | "circle" | "cross"; text: string | null }[];
  moves: BookMove[];
  records: { black: string; white: string; date: string; result: string }[];
}

export type Section = Pick<Position, "rule" | "width" | "height">;

export interface BookView {
  entry: BookEntry;
  /** Of the last move. Null if there is none. */
  label: string | null;
  /** The rules and sizes that the book has. */
  sections: Section[];
}

export interface TextEdit extends Place {
  kind: "comment" | "label";
  /** What the user saw, and so may replace. */
  was: string;
  text: string;
}

export type Edit = TextEdit | (Place & { kind: "analysis"; lines: Line[]; weights: string });

/** A module takes a request of 4 MiB at most. */
export const EDITS_AT_ONCE = 8;

export type ExportFormat = "book" | "lib" | "db" | "sgf";

export interface Imported {
  new_positions: number;
  new_games: number;
  /** Nothing was added, because its text is not UTF-8 and no encoding was named. */
  undecoded: boolean;
  notes: string[];
}

export interface Progress {
  stage: "reading" | "saving";
  done: number;
  /** 0 if it is not known. */
  total: number;
}

/** `unstored` are edits that a view or an export is to include, though they are not in the book. */
export interface Commands {
  view: { request: Place & { unstored: Edit[] }; reply: BookView };
  edit: { request: { edits: Edit[] }; reply: object };
  import: { request: { file: File; rule: Rule; library: boolean; encoding: string }; reply: Imported };
  export: {
    request: Place & { unstored: Edit[]; format: ExportFormat; whole: boolean };
    reply: { content: Blob; notes: string[] };
  };
  clear: { request: object; reply: object };
}

export type Request = { [Name in keyof Commands]: { do: Name } & Commands[Name]["request"] }[keyof Commands];

export interface Failure {
  cause: string;
  /** The browser has no more room. */
  full: boolean;
}

export interface ToWorker {
  code: WebAssembly.Module;
  request: Request;
}

/** `volatile` says that the browser stores no files, so that the book ends with the worker. */
export type FromWorker =
  { progress: Progress } | { reply: unknown; volatile: boolean } | { failure: Failure };
