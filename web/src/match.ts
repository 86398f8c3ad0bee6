// Who plays a game, and how far its opening has come.
import type { Side } from "./engine/messages";
import type { Seat, Settings } from "./settings";

export interface Match extends Record<Side, Seat> {
  /** Whether the game began here, so that the names in its record follow the seats. */
  own: boolean;
  paused: boolean;
  /** In Swap2, the seat of Black opens and the seat of White answers, until the colours are chosen. */
  swap2: "none" | "proposal" | "counter";
  /** What the seats have chosen in Swap2. */
  choices: { seat: Seat; first: boolean; choice: Side | "counter" }[];
  /** Whether the first player has taken White. */
  swapped: boolean;
  /** The moves of a finished Swap2, which cannot be taken back. */
  settled: number;
  seed: number;
}

export function newMatch({ black, white }: Pick<Settings, Side>, changes: Partial<Match> = {}): Match {
  const seed = 1 + Math.floor(Math.random() * 2 ** 30);
  return {
    black,
    white,
    own: true,
    paused: false,
    swap2: "none",
    choices: [],
    swapped: false,
    settled: 0,
    seed,
    ...changes,
  };
}

/** By who opened the game, and not by the colours that Swap2 gave them. */
export function firstSeats({ black, white, swapped }: Match): Record<Side, Seat> {
  return swapped ? { black: white, white: black } : { black, white };
}

/** As `sente play` names it in a record, so that it can take the game up. */
export function recordedName(seat: Seat): string {
  return seat === "human" ? "Player" : Number(seat) ? `Sente level ${seat}` : `Sente ${seat}`;
}
