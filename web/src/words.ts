// The page's languages, and sentences that more than one view needs.
import { en } from "./languages/en";
import { zh } from "./languages/zh";
import type { Foul, Score, View } from "./engine/messages";
import { recordedName, type Match } from "./match";
import { CHOICES } from "./settings";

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

/** A name in a record. Those that the page gave follow the language. */
export function playerName(words: Words, name: string): string {
  const seat = CHOICES.black.find((candidate) => recordedName(candidate) === name);
  return seat === undefined
    ? name
    : seat === "human"
      ? words.player
      : Number(seat)
        ? words.level(Number(seat))
        : words.seats[seat];
}

/** Such as "Player – Sente level 1", or nothing. */
export function playersText(words: Words, { black, white }: { black: string; white: string }): string {
  return black || white ? [black, white].map((name) => playerName(words, name) || "?").join(" – ") : "";
}

export function choiceText(words: Words, { seat, first, choice }: Match["choices"][number]): string {
  const who = words.named(words.swap2Seats[first ? "black" : "white"], playerName(words, recordedName(seat)));
  return choice === "counter" ? words.counters(who) : words.takes(who, words.sides[choice]);
}
