// Points as the board draws them: the letter is x, and row 1 is at the bottom.
import type { Point } from "./messages";

export interface Place {
  x: number;
  y: number;
}

const LETTER_A = "a".charCodeAt(0);

export function columnName(x: number): string {
  return String.fromCharCode(LETTER_A + x);
}

export function pointAt({ x, y }: Place): Point {
  return columnName(x) + String(y + 1);
}

export function placeOf(point: Point): Place {
  return { x: point.charCodeAt(0) - LETTER_A, y: Number(point.slice(1)) - 1 };
}

export function isOnBoard({ x, y }: Place, board: { width: number; height: number }): boolean {
  return x >= 0 && x < board.width && y >= 0 && y < board.height;
}
