// What the module in web/core gives, beside the package's own types.
import type { Decisions, OpeningState, Point, Position, Result, Shape, Side } from "sente-gomoku";

export { opponent, RULES } from "sente-gomoku";
export type * from "sente-gomoku";

/** Empty if the limits ran out first. */
export interface Proof {
  sgf?: string | null;
  moves?: number;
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

/** The opening as far as it leads to the position shown. Its rule is free if the record names none. */
export interface OpeningView extends OpeningState {
  /** Whether the record names a rule. */
  stated: boolean;
  /** Whether its step is due: it is not over, and the position has just its stones. */
  in_force: boolean;
  /** How many of the actions were recorded or are being tried. The rest are supposed from the moves. */
  known: number;
  /** Whether they are being tried, and whether they then differ from the record's. */
  trying: boolean;
  departs: boolean;
  /** False if a rotation or a mirror would move the rule's centre. */
  can_turn: boolean;
  /** Of one of Renju's 26, such as "Zuisei" and "D11". */
  name: string | null;
  code: string | null;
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
  opening: OpeningView;
}

export interface MovePath {
  position: Position;
  moves: Point[];
  /** How many of them the record shows as given, or as made under an opening rule. */
  opening: number;
  /** What a review can judge by that rule. */
  decisions?: Decisions;
  stones_only?: boolean;
}
