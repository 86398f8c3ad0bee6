// What the modules in ../core take and give.
// docs/players/study.md describes the analysis, explanation and review.

/** Such as "h8", or "pass". */
export type Point = string;
export type Side = "black" | "white";
export type Result = Side | "draw";

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"] as const;
export type Rule = (typeof RULES)[number];

/** docs/players/opening-rules.md has the steps of each. */
export type OpeningRule =
  "free" | "pro" | "long-pro" | "swap" | "swap2" | "rif" | "yamaguchi" | `soosorv-${number}` | "taraguchi-10";

/** A point to place, offer or choose; a number to declare, such as "5"; or "swap", "keep", "add" or "offer". */
export type Action = string;
export type OpeningStep = "stone" | "swap" | "declare" | "offer" | "choose";

export interface Decisions {
  rule: OpeningRule;
  actions: Action[];
}

export interface OpeningTurn {
  /** Null once the opening is over, as is `actor`. */
  step: OpeningStep | null;
  /** The colour that the player to act has now. */
  actor: Side | null;
  /** Whether the player who began as Black has White. */
  swapped: boolean;
  stones: number;
}

export interface OpeningState extends Decisions, OpeningTurn {
  allowed: Action[];
  /** The central square that the next stone must lie in, or outside. */
  zone: { centre: Point; side: number; inside: boolean } | null;
  moves: Point[];
  offers: Point[];
  offers_due: number;
  /** Before each of the actions. */
  turns: OpeningTurn[];
}

export interface Stone {
  point: Point;
  side: Side;
  /** Of its move, or 0. */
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

export interface Score {
  /** For the side to move. */
  win_rate: number;
  /** Plies to a proven end. */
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
  /** For each line, the other points that are mirror images of its move. */
  mirrors: Point[][];
  policy: { move: Point; chance: number }[];
}

export interface OpeningOption {
  action: Action;
  /** For the player who decides, whichever colour that player ends with. */
  win_rate: number;
}

export interface Advice {
  nodes: number;
  ms: number;
  /** The best first. At an offer, they are the offers that are still due. */
  options: OpeningOption[];
  mirrors: Point[][];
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

export type Grade = "inaccuracy" | "mistake" | "blunder";

export interface ReviewedDecision {
  step: OpeningStep;
  actor: Side;
  /** On the board before it. */
  stones: number;
  grade: Grade | null;
  /** Of several offers, the one that is worth least. */
  played: OpeningOption;
  best: OpeningOption;
}

export interface ReviewedMove {
  number: number;
  side: Side;
  black_win_rate: number;
  grade: Grade | null;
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
  opening_review: { rule: OpeningRule; decisions: ReviewedDecision[] } | null;
}

export type ProofKind = "VCF" | "VCT";

export interface Solution {
  outcome: "won" | "none" | "unknown";
  plies: number;
  nodes: number;
  line: Point[];
  /** Checked by the rules alone. Missing if none was asked for, or the limits ran out before it was whole. */
  proof?: { sgf: string; moves: number };
}

export interface Evaluation {
  win_rate: number;
  /** Each move's chance to be the best, at [y][x]. */
  policy: number[][];
}

/** The brain's options. */
export type Options = Record<string, string | number>;

interface Search {
  position: Position;
  options?: Options;
}

interface Inquiry extends Search {
  kind: ProofKind;
  /** The longest win to look for. */
  plies?: number;
  proof?: boolean;
}

interface Reviewing extends Search {
  moves: Point[];
  /** How many of them are not judged as free play. */
  opening: number;
  /** To be judged by their rule. With `stones_only`, the other actions were only supposed. */
  decisions?: Decisions;
  stones_only?: boolean;
}

/** The engine's commands. */
export interface Questions {
  move: { request: Search; update: never; reply: Line & { nodes: number } };
  evaluate: { request: Search; update: never; reply: Evaluation };
  decide: { request: Search & { opening: Decisions }; update: never; reply: OpeningState };
  advise: { request: Search & { opening: Decisions }; update: never; reply: Advice };
  analyse: { request: Search & { lines: number }; update: Analysis; reply: Analysis };
  /** Tells one evaluation and set of weights from any other. */
  "weights name": { request: Search; update: never; reply: string };
  explain: { request: Search & { over?: boolean }; update: never; reply: Explanation };
  review: { request: Reviewing; update: number; reply: Review };
  solve: { request: Inquiry; update: never; reply: Solution };
}

/** A message with no request only withdraws the one before it. */
export type ToWorker =
  | { code: WebAssembly.Module; suspends: boolean }
  | { weights: ArrayBuffer[] }
  | { id: number; request?: object };
export type FromWorker = { id: number } & (
  { update: unknown } | { reply: unknown } | { refusal: string } | { error: string }
);

export function opponent(side: Side): Side {
  return side === "black" ? "white" : "black";
}
