// Points as the board draws them: the letter is x, and row 1 is at the bottom.
import { columnName } from "../pages/board.js";
import type { Point } from "./messages";

export { placeOf } from "../pages/board.js";

export interface Place {
  x: number;
  y: number;
}

export function pointAt({ x, y }: Place): Point {
  return columnName(x) + String(y + 1);
}

export function isOnBoard({ x, y }: Place, board: { width: number; height: number }): boolean {
  return x >= 0 && x < board.width && y >= 0 && y < board.height;
}
