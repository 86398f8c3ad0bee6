// What the two modules in web/core take and give.
// docs/players/study.md describes the analysis, explanation and review.

/** Such as "h8", or "pass". */
export type Point = string;
export type Side = "black" | "white";
export type Result = Side | "draw";

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"] as const;
export type Rule = (typeof RULES)[number];

export interface Stone {
  point: Point;
  side: Side;
  /** 0 for a set-up stone. */
  number: number;
}

export interface Position {
  rule: Rule;
  width: number;
  height: number;
  side: Side;
  stones: Stone[];
}

export type ShapeName =
  | "overline"
  | "five"
  | "open four"
  | "four"
  | "open three"
  | "false three"
  | "sleeping three"
  | "open two"
  | "sleeping two";

export interface Shape {
  shape: ShapeName;
  stones: Point[];
  points: Point[];
}

export interface Foul {
  point: Point;
  foul: "overline" | "double four" | "double three";
  shapes: Shape[];
}

/** A node of the line in hand. */
export interface Step {
  /** Null for a set-up. */
  move: Point | null;
  /** Tells it from its siblings, whatever their order. */
  key: number;
  side: Side;
  number: number;
  /** Its place among its parent's children. */
  choice: number;
  /** SGF's degree of a bad move, or "". */
  bad: string;
  commented: boolean;
  variations: { choice: number; moves: (Point | null)[]; more: boolean }[];
}

export interface View {
  games: number;
  game: number;
  title: string;
  black: string;
  white: string;
  comment: string;
  recorded_result: Result | null;
  /** How the rule ends the game in this position. */
  result: Result | null;
  position: Position;
  last: Point | null;
  five: Point[][];
  fouls: Foul[];
  marks: { point: Point; text: string }[];
  stars: Point[];
  line: Step[];
  /** How many steps of the line lead to the position. */
  depth: number;
}

export interface MovePath {
  position: Position;
  moves: Point[];
  /** How many of them the record shows as given. */
  opening: number;
}

export interface Score {
  win_rate: number;
  win_in?: number;
  loss_in?: number;
}

export interface Line extends Score {
  move: Point;
  depth: number;
  line: Point[];
}

export interface Analysis {
  nodes: number;
  ms: number;
  lines: Line[];
  policy: { move: Point; chance: number }[];
}

export interface ForcedWin {
  kind: "five" | "open four" | "double four" | "VCF" | "VCT";
  win_in: number;
  line: Point[];
}

export interface Explanation {
  shapes: Record<Side, Shape[]>;
  win: ForcedWin | null;
  threat: (ForcedWin & { answers: Point[]; fours: Point[] }) | null;
}

export interface ReviewedMove {
  number: number;
  side: Side;
  black_win_rate: number;
  grade: "inaccuracy" | "mistake" | "blunder" | null;
  missed_win: boolean;
  played: Line;
  other: Line | null;
}

export interface Review {
  opening: number;
  winner: Side | null;
  losing_move: number | null;
  black_win_rate: number;
  moves: ReviewedMove[];
}

export type ProofKind = "VCF" | "VCT";

export interface Solution {
  outcome: "won" | "none" | "unknown";
  plies: number;
  nodes: number;
  line: Point[];
}

/** Empty if the limits ran out first. */
export interface Proof {
  sgf?: string | null;
  moves?: number;
}

/** The brain's options. */
export type Options = Record<string, string | number>;

interface Search {
  position: Position;
  options?: Options;
}

interface Inquiry extends Search {
  kind: ProofKind;
  ms: number;
  plies?: number;
}

/** The engine's commands. */
export interface Questions {
  move: { request: Search; update: never; reply: Score & { move: Point } };
  swap2: { request: Search; update: never; reply: { stones: Point[] } };
  analyse: { request: Search & { lines: number }; update: Analysis; reply: Analysis };
  explain: { request: Search & { over: boolean }; update: never; reply: Explanation };
  review: { request: Search & { moves: Point[]; opening: number }; update: number; reply: Review };
  solve: { request: Inquiry; update: never; reply: Solution };
  prove: { request: Inquiry; update: never; reply: Proof };
}

/** A message with no request only withdraws the one before it. */
export type ToWorker =
  | { code: WebAssembly.Module; suspends: boolean }
  | { weights: ArrayBuffer[] }
  | { id: number; request?: object };
export type FromWorker = { id: number } & (
  { update: unknown } | { reply: unknown } | { printed: string } | { error: string }
);

export function opponent(side: Side): Side {
  return side === "black" ? "white" : "black";
}
