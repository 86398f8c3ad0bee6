// What the tabs have in common, and what they need of the page.
import type { Engine } from "../engine/engine";
import type { Game, Path } from "../engine/game";
import type { Point, Side } from "../engine/messages";
import type { Session } from "../session";
import type { Settings } from "../settings";
import type { Words } from "../words";

/** Put into words when it is shown, so that it follows the language. */
export type Sentence = (words: Words) => string;

/** An answer to something that the user did. It shows only while it holds. */
export interface Remark {
  text: Sentence;
  details?: string[];
  failed?: boolean;
  holds(): boolean;
}

export interface Host {
  readonly game: Game;
  readonly session: Session;
  /** For work on the position in view. */
  readonly engine: Engine;
  readonly settings: Settings;
  readonly words: Words;
  redraw(): void;
  /** For after any change of the position: whatever the engine was doing is out of date. */
  update(): void;
  /** For after a change that leaves the engine's work valid. */
  keep(): void;
  set(changes: Partial<Settings>): void;
  /** Plays for the side to move, or says why not. The caller calls update(). */
  place(move: Point): boolean;
  go(depth: number, path?: Path): void;
  /** Goes back to just before one of the opening's actions. */
  rewind(action: number): void;
  tell(text: Sentence, more?: Partial<Remark>): void;
  announce(text: string): void;
  announcePosition(): void;
}

export type Tone = "best" | "good" | "bad" | "quiet";

/** What an activity draws on the board. */
export interface Overlay {
  /** From 0 to 1. */
  heat?: { point: Point; heat: number }[];
  /** Discs on empty points, each of which may stand for a line. Its mirror images get paler ones. */
  badges?: { point: Point; text: string; tone: Tone; spotlight?: Spotlight; mirrors?: Point[] }[];
  /** Whether to show the opening rule's zone and offers. */
  opening?: boolean;
  /** Signs and labels, on stones too. */
  marks?: { point: Point; text: string }[];
  rings?: { point: Point; tone: Tone }[];
}

/** A line or a shape that is shown in place of the overlay, while it is hovered or pinned. */
export interface Spotlight {
  id: string;
  side: Side;
  line?: Point[];
  stones?: Point[];
  points?: Point[];
}

export interface Activity {
  /** Its own, if its work outlasts the position in view. */
  readonly engine?: Engine;
  /** The position has changed, or the tab was opened: sets the engine to work, or stops it. */
  update?(): void;
  click(point: Point): void;
  overlay(): Overlay;
  /** The stone that a click would place. */
  stoneInHand(): Side | null;
  /** Another entry was opened. */
  reset?(): void;
  /** The tab was opened. */
  enter?(): void;
  /** The engine's work was cut short. */
  stopped?(): void;
  /** The user has moved about in the record. */
  navigated?(): void;
}
