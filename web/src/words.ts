// The page's languages, and sentences that more than one view needs.
import { en } from "./languages/en";
import { zh } from "./languages/zh";
import type { Foul, Score, View } from "./messages";

export type Words = typeof en;

export const LANGUAGES = { en, zh };

/** Only a proof reads 0 or 100. */
export function percent(winRate: number): number {
  return Math.max(1, Math.min(99, Math.round(100 * winRate)));
}

export function scoreText(words: Words, score: Score): string {
  if (score.win_in !== undefined) {
    return words.winIn(score.win_in);
  }
  return score.loss_in !== undefined ? words.lossIn(score.loss_in) : `${percent(score.win_rate)}%`;
}

export function foulText(words: Words, foul: Foul): string {
  const shapes = foul.shapes.map((shape) => `${words.shapes[shape.shape]} ${shape.stones.join(" ")}`);
  return words.forbidden(foul.point, words.fouls[foul.foul], shapes);
}

/** Who has won, or who is to move. */
export function stateText(words: Words, view: View): string {
  if (view.result === null) {
    return words.toMove(words.sides[view.position.side]);
  }
  if (view.result === "draw") {
    return words.draw;
  }
  return view.five.length > 0 ? words.wins(words.sides[view.result]) : words.winsByFoul;
}
