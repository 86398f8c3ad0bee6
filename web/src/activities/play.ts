// A game between any two of people, levels and strategies.
import type { App } from "../app";
import { opponent, type Options, type Point, type Score, type Side } from "../messages";
import type { Seat, Settings } from "../settings";
import { scoreText } from "../words";
import type { Activity, Overlay } from "./activity";

/** In Swap2, the seat of Black opens and the seat of White answers, until the colours are chosen. */
const SWAP2_STAGES = ["none", "proposal", "counter"] as const;

export interface Match {
  /** Whether the game began here, so that the names in its record follow the seats. */
  own: boolean;
  paused: boolean;
  swap2: (typeof SWAP2_STAGES)[number];
  /** The moves of a finished Swap2, which cannot be taken back. */
  settled: number;
  seed: number;
}

const SWAP2_STONES = { proposal: 3, counter: 5 };
const REPLY_MS = 200;
const WATCHED_MOVE_MS = 400;
const HINT_MS = 1000;

function seatOptions(seat: Seat): Options {
  switch (seat) {
    case "classic":
    case "pattern":
      return { evaluation: seat };
    case "minimax":
    case "mcts":
    case "random":
      return { strategy: seat };
    default:
      return { level: seat };
  }
}

function newMatch(): Match {
  return {
    own: true,
    paused: false,
    swap2: "none",
    settled: 0,
    seed: 1 + Math.floor(Math.random() * 2 ** 30),
  };
}

export class Play implements Activity {
  match = newMatch();
  hint: (Score & { move: Point }) | null = null;

  constructor(private readonly app: App) {}

  /** The colour of the seat whose turn it is. */
  get actor(): Side {
    const { side, stones } = this.app.game.view.position;
    const { swap2 } = this.match;
    if (swap2 === "none") {
      return side;
    }
    const placer = swap2 === "proposal" ? "black" : "white";
    return stones.length < SWAP2_STONES[swap2] ? placer : opponent(placer);
  }

  get personsTurn(): boolean {
    return this.app.settings[this.actor] === "human";
  }

  /** How many stones are still to be placed before a choice of colours; null outside Swap2. */
  get swap2Stones(): number | null {
    const { swap2 } = this.match;
    return swap2 === "none" ? null : SWAP2_STONES[swap2] - this.app.game.view.position.stones.length;
  }

  /** Renju can leave Black nothing but forbidden points. */
  get mustPass(): boolean {
    const { position, fouls, result } = this.app.game.view;
    const empty = position.width * position.height - position.stones.length;
    return result === null && position.side === "black" && fouls.length === empty;
  }

  /** How many moves Undo would take back: the last one by a person, and all after it. */
  get undoable(): number {
    const { settings, game } = this.app;
    const { depth, line } = game.view;
    const { swap2, settled } = this.match;
    if (swap2 !== "none") {
      const placer = swap2 === "proposal" ? "black" : "white";
      return Number(
        settings[placer] === "human" && depth > (swap2 === "proposal" ? 0 : SWAP2_STONES.proposal),
      );
    }
    for (let at = depth; at > settled && line[at - 1].move !== null; at--) {
      if (settings[line[at - 1].side] === "human" || this.watching) {
        return depth - at + 1;
      }
    }
    return 0;
  }

  private get watching(): boolean {
    return this.app.settings.black !== "human" && this.app.settings.white !== "human";
  }

  newGame(choices: Partial<Settings>): void {
    const { app } = this;
    const studied =
      !this.match.own || app.game.view.line.some((step) => step.commented || step.variations.length > 0);
    const restore = studied ? app.restorer() : undefined;
    app.stop();
    app.set({ ...choices, activity: "play" });
    app.game.start(app.settings.rule, app.settings.size);
    this.match = { ...newMatch(), swap2: app.settings.swap2 ? "proposal" : "none" };
    app.dialog = null;
    app.notice = restore ? { text: app.words.replaced, restore } : null;
    app.announce(app.words.newGame);
    app.update();
  }

  /** Another record has taken the game's place. */
  abandon(): void {
    this.match = { ...newMatch(), own: false, paused: true };
  }

  resumeMatch(saved: Partial<Match> = {}): void {
    this.match = {
      ...newMatch(),
      own: saved.own === true,
      paused: saved.paused === true,
      swap2: SWAP2_STAGES.find((stage) => stage === saved.swap2) ?? "none",
      settled: Math.max(0, Number(saved.settled) || 0),
    };
  }

  update(): void {
    const { engine, game } = this.app;
    engine.stop();
    this.hint = null;
    if (this.match.swap2 !== "none") {
      this.returnToSwap2();
    }
    if (!this.personsTurn && !this.match.paused && game.view.result === null) {
      void (this.startsSwap2Turn() ? this.answerSwap2() : this.reply());
    }
  }

  click(point: Point): void {
    if (this.swap2Stones === 0) {
      this.app.tell({ text: this.app.words.chooseFirst });
    } else if ((this.personsTurn || !this.app.engine.busy) && this.place(point)) {
      this.resume();
    }
  }

  overlay(): Overlay {
    return { rings: this.hint && this.hint.move !== "pass" ? [{ point: this.hint.move, tone: "best" }] : [] };
  }

  stoneInHand(): Side | null {
    const waits = this.swap2Stones === 0 || (!this.personsTurn && this.app.engine.busy);
    return waits ? null : this.app.game.view.position.side;
  }

  enter(): void {
    this.match.paused = !this.match.own || !this.app.game.atEnd || this.watching;
  }

  stopped(): void {
    this.match.paused = true;
  }

  navigated(): void {
    this.match.paused = true;
  }

  resume(): void {
    this.match.paused = false;
    this.app.update();
  }

  seat(side: Side, seat: Seat): void {
    this.app.set({ [side]: seat });
    this.resume();
  }

  undo(): void {
    const count = this.undoable;
    if (count > 0) {
      for (let taken = 0; taken < count; taken++) {
        this.app.game.takeBack();
      }
      this.match.paused = this.watching;
      this.app.announce(this.app.words.undone);
      this.app.update();
    }
  }

  async askForHint(): Promise<void> {
    const { app } = this;
    const options = { timeout_turn: HINT_MS };
    const answer = app.engine.ask("move", { position: app.game.view.position, options });
    app.redraw();
    this.hint = await answer;
    app.announce(app.words.hintIs(this.hint.move, scoreText(app.words, this.hint)));
  }

  /** The seat that has the choice in Swap2 takes a colour, or places two more stones. */
  choose(choice: Side | "counter"): void {
    this.settleSwap2(choice);
    this.resume();
  }

  private settleSwap2(choice: Side | "counter"): void {
    const { app, actor } = this;
    const { black, white } = app.settings;
    const name = app.words.seats[app.settings[actor]];
    if (choice === "counter") {
      this.match.swap2 = "counter";
      app.announce(app.words.counters(name));
      return;
    }
    if (choice !== actor) {
      app.set({ black: white, white: black });
    }
    this.match.swap2 = "none";
    this.match.settled = app.game.view.depth;
    this.nameSeats();
    app.tell({ text: app.words.takes(name, app.words.sides[choice]) });
  }

  // Swap2 goes on from its latest stone, unless another tab has changed the game too much for that.
  private returnToSwap2(): void {
    const { game } = this.app;
    const moves = game.view.line.length;
    const [least, most] =
      this.match.swap2 === "proposal"
        ? [0, SWAP2_STONES.proposal]
        : [SWAP2_STONES.proposal, SWAP2_STONES.counter];
    if (
      moves < least ||
      moves > most ||
      game.view.line.some(({ move }) => move === null || move === "pass")
    ) {
      this.match.swap2 = "none";
    } else {
      game.go(moves);
    }
  }

  private startsSwap2Turn(): boolean {
    return this.swap2Stones === 0 || this.swap2Stones === SWAP2_STONES.proposal;
  }

  private search() {
    const { settings, game } = this.app;
    const limits = { timeout_turn: 1000 * settings.moveSeconds, seed: this.match.seed };
    return { position: game.view.position, options: { ...seatOptions(settings[this.actor]), ...limits } };
  }

  private async reply(): Promise<void> {
    const leastMs = this.watching ? WATCHED_MOVE_MS : REPLY_MS;
    const { move } = await this.app.engine.ask("move", this.search(), { leastMs });
    this.match.paused = !this.place(move);
    this.app.update();
  }

  private async answerSwap2(): Promise<void> {
    const { stones } = await this.app.engine.ask("swap2", this.search(), { leastMs: WATCHED_MOVE_MS });
    if (this.swap2Stones === 0) {
      this.settleSwap2(stones.length === 0 ? "black" : stones.length === 1 ? "white" : "counter");
    }
    const { notice } = this.app;
    this.match.paused = !stones.every((stone) => this.place(stone));
    this.app.notice ??= notice;
    this.app.update();
  }

  private place(move: Point): boolean {
    const placed = this.app.place(move);
    if (placed) {
      this.app.game.promote();
      this.nameSeats();
    }
    return placed;
  }

  private nameSeats(): void {
    const { settings, game } = this.app;
    // As `sente play` names them, so that it can take the game up.
    const name = (seat: Seat) =>
      seat === "human" ? "Player" : Number(seat) ? `Sente level ${seat}` : `Sente ${seat}`;
    if (this.match.own) {
      game.describe({ black: name(settings.black), white: name(settings.white) });
    }
  }
}
