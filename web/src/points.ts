// Points as the board draws them: the letter is x, and row 1 is at the bottom.
import { columnName, placeOf } from "../pages/board.js";
import type { Action, Point } from "./engine/messages";

export { placeOf };

export interface Place {
  x: number;
  y: number;
}

export function pointAt({ x, y }: Place): Point {
  return columnName(x) + String(y + 1);
}

export function isPoint(action: Action): boolean {
  return /^[a-z]\d/.test(action);
}

export function isOnBoard({ x, y }: Place, board: { width: number; height: number }): boolean {
  return x >= 0 && x < board.width && y >= 0 && y < board.height;
}

/** As in engine/symmetry.h: bit 0 reverses x, bit 1 reverses y, and then bit 2 swaps the two. */
export const SYMMETRIES = { rotate: 5, mirror: 1 } as const;
export type Symmetry = (typeof SYMMETRIES)[keyof typeof SYMMETRIES];

/** A pass stays as it is, and so does a decision. */
export function imageOf(point: Point, symmetry: Symmetry, board: { width: number; height: number }): Point {
  if (!isPoint(point)) {
    return point;
  }
  const place = placeOf(point);
  const x = symmetry & 1 ? board.width - 1 - place.x : place.x;
  const y = symmetry & 2 ? board.height - 1 - place.y : place.y;
  return pointAt(symmetry & 4 ? { x: y, y: x } : { x, y });
}
