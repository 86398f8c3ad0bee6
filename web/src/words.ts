// The page's languages, and sentences that more than one view needs.
import { en } from "./languages/en";
import { zh } from "./languages/zh";
import type { Deed } from "./activities/opening";
import type { Failure, Verdict } from "./book/messages";
import {
  type Action,
  type Foul,
  type OpeningRule,
  type OpeningState,
  opponent,
  type Score,
  type Side,
  type View,
} from "./engine/messages";
import { recordedName, type Match } from "./match";
import { CHOICES, openingChoiceOf } from "./settings";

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

/** Who is to do something else than place a stone. */
export function deciderOf({ opening }: View): Side | null {
  return opening.in_force && opening.step !== "stone" ? opening.actor : null;
}

/** Who has won, or who is to move. */
export function stateText(words: Words, view: View): string {
  if (view.result === null) {
    const decider = deciderOf(view);
    return decider ? words.toDecide(words.sides[decider]) : words.toMove(words.sides[view.position.side]);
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

export function openingRuleText(words: Words, rule: OpeningRule): string {
  const { opening, mostOffers } = openingChoiceOf(rule);
  const name = words.openingRules[opening];
  return mostOffers ? name.replace(/N$/, `${mostOffers}`) : name;
}

/** What the player to act is to do. */
export function taskText(
  words: Words,
  { step, actor, stones, zone, offers, offers_due }: OpeningState,
): string {
  const side = words.sides[actor ?? "black"];
  const tasks = {
    stone: () => words.placeMove(stones + 1, zone),
    swap: () => words.swapOrNot(side),
    declare: () => words.declareOffers,
    offer: () => words.makeOffers(offers_due, offers.length > 0),
    choose: () => words.chooseOffer(offers),
  };
  return step ? tasks[step]() : "";
}

/** As a button would put it to the player who has the colour `actor`. */
export function actionText(words: Words, action: Action, actor: Side | null): string {
  const decisions: Record<string, string | undefined> = {
    swap: words.swapTo(words.sides[opponent(actor ?? "black")]),
    keep: words.keepSide(words.sides[actor ?? "black"]),
    add: words.addTwo,
    offer: words.offerTen,
    pass: words.pass,
  };
  return decisions[action] ?? (Number(action) ? words.fifthMoves(Number(action)) : action);
}

export function deedText(words: Words, { step, actor, seat, actions }: Deed, match: Match): string {
  const role = words.roles[seat];
  const who =
    match.own && match[seat] !== "human"
      ? words.named(role, playerName(words, recordedName(match[seat])))
      : role;
  const decisions: Record<string, string> = {
    swap: words.swapped(who, words.sides[opponent(actor)]),
    keep: words.kept(who, words.sides[actor]),
    add: words.addedTwo(who),
    offer: words.choseTen(who),
  };
  return step === "swap" ? decisions[actions[0]] : words.deeds[step](who, actions);
}

/** Such as "62%", "win in 5", or "win?" for a claim. Empty if the book has none. */
export function verdictText(words: Words, verdict: Verdict): string {
  const { proven, claimed, claimed_in, win_rate } = verdict;
  if (claimed && !proven) {
    const lengths = { win: words.winIn, loss: words.lossIn, draw: () => words.outcomes.draw };
    return `${claimed_in ? lengths[claimed](claimed_in) : words.outcomes[claimed]}?`;
  }
  return win_rate !== undefined
    ? scoreText(words, { ...verdict, win_rate })
    : proven
      ? words.outcomes[proven]
      : "";
}

export function failureText(words: Words, { cause, full }: Failure): string {
  return full ? words.storageFull : cause;
}
