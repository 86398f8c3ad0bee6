// What the four tabs have in common.
import type { Point, Side } from "../messages";

export type Tone = "best" | "good" | "bad" | "quiet";

/** What an activity draws on the board. */
export interface Overlay {
  /** From 0 to 1. */
  heat?: { point: Point; heat: number }[];
  /** Discs on empty points, each of which may stand for a line. */
  badges?: { point: Point; text: string; tone: Tone; spotlight?: Spotlight }[];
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
  /** The position has changed, or the tab was opened: sets the engine to work, or stops it. */
  update(): void;
  click(point: Point): void;
  overlay(): Overlay;
  /** The stone that a click would place. */
  stoneInHand(): Side | null;
  /** The tab was opened. */
  enter?(): void;
  /** The engine's work was cut short. */
  stopped?(): void;
  /** The user has moved about in the record. */
  navigated?(): void;
}
