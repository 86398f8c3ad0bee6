// Acting under an opening rule, for Play and Analyse. What is allowed comes from engine/opening.c.
import type { Action, OpeningState, Point, Side } from "../engine/messages";
import { firstColour } from "../match";
import { isPoint } from "../points";
import { deedText } from "../words";
import type { Host } from "./activity";

/** What one player did at one step: a swap, a number, or several stones or offers. */
export interface Deed {
  /** Of its first action. */
  index: number;
  step: NonNullable<OpeningState["step"]>;
  /** The colour that the player had then, and the one with which that player began. */
  actor: Side;
  seat: Side;
  actions: Action[];
}

export function deedsOf({ actions, turns }: OpeningState, from = 0, to = actions.length): Deed[] {
  const deeds: Deed[] = [];
  for (let index = from; index < to; index++) {
    const { step, actor } = turns[index];
    const latest = deeds.at(-1);
    if (latest?.step === step && latest.actor === actor) {
      latest.actions.push(actions[index]);
    } else if (step && actor) {
      deeds.push({ index, step, actor, seat: firstColour(actor, turns[index]), actions: [actions[index]] });
    }
  }
  return deeds;
}

/** Takes actions that are known to be allowed. The caller calls update(). */
export function act(host: Host, ...actions: Action[]): void {
  const { game, session, words } = host;
  const earlier = game.view.opening.actions;
  session.edit(() => game.decide([...earlier, ...actions]));
  for (const deed of deedsOf(game.view.opening, earlier.length)) {
    host.announce(deedText(words, deed, session.match));
  }
}

/** Places, offers or chooses the point, or withdraws it as an offer, or says why not. */
export function actAt(host: Host, point: Point): boolean {
  const { game, session } = host;
  const { step, allowed, offers, actions, moves, zone, stones } = game.view.opening;
  if (allowed.includes(point)) {
    act(host, point);
    return true;
  }
  if (step === "offer" && offers.includes(point)) {
    session.edit(() => game.decide(actions.filter((action) => action !== point)));
    host.announce(host.words.withdrawn(point));
    return true;
  }
  if (moves.includes(point)) {
    host.announce(host.words.occupied(point));
  } else if (zone) {
    host.tell((words) => words.outOfZone(stones + 1, zone));
  } else if (step === "offer") {
    host.tell((words) => words.symmetricOffer(point));
  } else {
    host.tell((words) => (step === "choose" ? words.notOffered(point) : words.decideFirst));
  }
  return false;
}

/** The stone that a click would place, offer or choose. */
export function stoneDue(host: Host): Side | null {
  const { opening, position } = host.game.view;
  return opening.allowed.some(isPoint) ? position.side : null;
}
