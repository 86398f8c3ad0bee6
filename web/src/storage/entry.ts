// One of My games, as it is stored.
import type { Game, Snapshot } from "../engine/game";
import {
  opponent,
  type Position,
  type Proof,
  type ProofKind,
  type Result,
  type Review,
  type Solution,
} from "../engine/messages";
import type { Match } from "../match";

/** In sessionStorage: the id of the tab's entry. */
export const OPEN_ENTRY_KEY = "sente-board-entry";

export const TABS = ["play", "analyse", "solve", "review", "book"] as const;
export type Tab = (typeof TABS)[number];

/** A review of one line. */
export interface Verdicts {
  /** Which game of a collection. */
  game: number;
  /** Of the line's steps, by which it is found however the variations are ordered. */
  keys: number[];
  /** Of the position at the start, and after each reviewed move. */
  depths: number[];
  /** The record's number for the first reviewed move, which a set-up may come before. */
  firstNumber: number;
  review: Review;
}

/** The solver's answer for one position. */
export interface Finding {
  position: Position;
  kind: ProofKind;
  solution: Solution;
  proof?: Proof;
}

/** What Undo brings back. */
export interface State {
  record: Snapshot;
  match: Match;
  reviews: Verdicts[];
}

export interface Content extends State {
  proofs: Finding[];
  tab: Tab;
  /** For the list, which does not read the record. */
  summary: { position: Position; title: string; black: string; white: string; result: Result | null };
}

export interface Entry extends Content {
  id: string;
  /** Given by the user, or the file's. */
  name: string;
  changed: number;
  opened: number;
  /** Counts the edits that were stored. */
  revision: number;
  /** The claim that stored the latest. */
  writer: string;
}

/** A tab's hold on an entry, by which it can tell another tab's edits from its own. */
export interface Claim {
  id: string;
  name: string;
  /** As it was when the entry was opened. */
  revision: number;
  /** Its own token comes last, after those of closed pages whose unsaved work it took over. */
  writers: string[];
  /** Whether another tab's edits have moved it to a copy. */
  forked?: boolean;
}

/** Content on its way into the store. */
export interface Draft {
  claim: Claim;
  content: Content;
  /** False if only the place in the game has changed, or the like. */
  edited: boolean;
  time: number;
}

// crypto.randomUUID would need HTTPS.
export const newToken = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function newClaim({ id = newToken(), name = "", revision = 0 }: Partial<Entry> = {}): Claim {
  return { id, name, revision, writers: [newToken()] };
}

/** With the stones at the end of the line in hand. */
export function summaryOf(game: Game): Content["summary"] {
  const { title, black, white, recorded_result: result } = game.view;
  const { position, moves } = game.movePath(true);
  const played = moves.map((point, index) => ({
    point,
    side: index % 2 ? opponent(position.side) : position.side,
    number: index + 1,
  }));
  return { position: { ...position, stones: [...position.stones, ...played] }, title, black, white, result };
}
