// Who plays a game.
import { opponent, type OpeningTurn, type Side } from "./engine/messages";
import type { Seat, Settings } from "./settings";

/** The seats go by the colours that they began with, which an opening rule may exchange. */
export interface Match extends Record<Side, Seat> {
  /** Whether the game began here, so that the names in its record follow the seats. */
  own: boolean;
  paused: boolean;
  seed: number;
}

export function newMatch({ black, white }: Pick<Settings, Side>, changes: Partial<Match> = {}): Match {
  return {
    black,
    white,
    own: true,
    paused: false,
    seed: 1 + Math.floor(Math.random() * 2 ** 30),
    ...changes,
  };
}

/** The colour with which the player began who has `side` at that turn. */
export function firstColour(side: Side, { swapped }: OpeningTurn): Side {
  return swapped ? opponent(side) : side;
}

/** As `sente play` names it in a record, so that it can take the game up. */
export function recordedName(seat: Seat): string {
  return seat === "human" ? "Player" : Number(seat) ? `Sente level ${seat}` : `Sente ${seat}`;
}
