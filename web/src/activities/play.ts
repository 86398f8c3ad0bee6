// A game between any two of people, levels and strategies.
import { opponent, type Options, type Point, type Score, type Side } from "../engine/messages";
import { firstSeats, recordedName, type Match } from "../match";
import type { Seat, Settings } from "../settings";
import { choiceText, scoreText } from "../words";
import type { Activity, Host, Overlay } from "./activity";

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

export class Play implements Activity {
  hint: (Score & { move: Point }) | null = null;

  constructor(private readonly host: Host) {}

  get match(): Match {
    return this.host.session.match;
  }

  /** The colour of the seat whose turn it is. */
  get actor(): Side {
    const { side, stones } = this.host.game.view.position;
    const { swap2 } = this.match;
    if (swap2 === "none") {
      return side;
    }
    const placer = swap2 === "proposal" ? "black" : "white";
    return stones.length < SWAP2_STONES[swap2] ? placer : opponent(placer);
  }

  get personsTurn(): boolean {
    return this.match[this.actor] === "human";
  }

  /** How many stones are still to be placed before a choice of colours; null outside Swap2. */
  get swap2Stones(): number | null {
    const { swap2 } = this.match;
    return swap2 === "none" ? null : SWAP2_STONES[swap2] - this.host.game.view.position.stones.length;
  }

  /** Renju can leave Black nothing but forbidden points. */
  get mustPass(): boolean {
    const { position, fouls, result } = this.host.game.view;
    const empty = position.width * position.height - position.stones.length;
    return result === null && position.side === "black" && fouls.length === empty;
  }

  /** How many moves to take back: the last one by a person, and all after it. */
  get retractable(): number {
    const { depth, line } = this.host.game.view;
    const { swap2, settled } = this.match;
    if (swap2 !== "none") {
      const placer = swap2 === "proposal" ? "black" : "white";
      return Number(
        this.match[placer] === "human" && depth > (swap2 === "proposal" ? 0 : SWAP2_STONES.proposal),
      );
    }
    for (let at = depth; at > settled && line[at - 1].move !== null; at--) {
      if (this.match[line[at - 1].side] === "human" || this.watching) {
        return depth - at + 1;
      }
    }
    return 0;
  }

  private get watching(): boolean {
    return this.match.black !== "human" && this.match.white !== "human";
  }

  /** The choices for another game like this one. */
  get rematch(): Partial<Settings> {
    const { rule, width, height } = this.host.game.view.position;
    const swap2 = this.match.swap2 !== "none" || this.match.choices.length > 0;
    return { ...firstSeats(this.match), rule, swap2, ...(width === height && { size: width }) };
  }

  update(): void {
    const { engine, game } = this.host;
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
    const { host } = this;
    if (host.game.view.result === null && !this.personsTurn) {
      if (this.match.paused) {
        host.tell((words) => words.enginesTurn);
      }
    } else if (this.swap2Stones === 0) {
      host.tell((words) => words.chooseFirst);
    } else if (this.place(point)) {
      this.resume();
    }
  }

  overlay(): Overlay {
    return { rings: this.hint && this.hint.move !== "pass" ? [{ point: this.hint.move, tone: "best" }] : [] };
  }

  stoneInHand(): Side | null {
    const waits = this.swap2Stones === 0 || !this.personsTurn;
    return waits ? null : this.host.game.view.position.side;
  }

  enter(): void {
    this.match.paused ||= !this.match.own || !this.host.game.atEnd || this.watching;
  }

  stopped(): void {
    this.match.paused = true;
  }

  navigated(): void {
    this.match.paused = true;
  }

  resume(): void {
    this.match.paused = false;
    this.host.update();
  }

  /** An arrow key on the selector passes through other seats, so the engine waits for Resume. */
  seat(side: Side, seat: Seat): void {
    const { host, match } = this;
    Object.assign(match, { [side]: seat, paused: true });
    host.set({ [match.swapped ? opponent(side) : side]: seat });
    host.update();
  }

  takeBack(): void {
    const { host, retractable } = this;
    if (retractable > 0) {
      host.session.edit(() => {
        for (let taken = 0; taken < retractable; taken++) {
          host.game.takeBack();
        }
      });
      this.match.paused = this.watching;
      host.announce(host.words.takenBack);
      host.update();
    }
  }

  async askForHint(): Promise<void> {
    const { host } = this;
    const options = { timeout_turn: HINT_MS };
    const answer = host.engine.ask("move", { position: host.game.view.position, options });
    host.redraw();
    this.hint = await answer;
    host.announce(host.words.hintIs(this.hint.move, scoreText(host.words, this.hint)));
  }

  /** The seat that has the choice in Swap2 takes a colour, or places two more stones. */
  choose(choice: Side | "counter"): void {
    this.host.session.edit(() => this.settleSwap2(choice));
    this.resume();
  }

  private settleSwap2(choice: Side | "counter"): void {
    const { host, actor, match } = this;
    const chosen = { seat: match[actor], first: actor === "black", choice };
    match.choices = [...match.choices, chosen];
    host.announce(choiceText(host.words, chosen));
    if (choice === "counter") {
      match.swap2 = "counter";
      return;
    }
    if (choice !== actor) {
      Object.assign(match, { black: match.white, white: match.black, swapped: true });
    }
    match.swap2 = "none";
    match.settled = host.game.view.depth;
    this.nameSeats();
  }

  // Swap2 goes on from its latest stone, unless another activity has changed the game too much for that.
  private returnToSwap2(): void {
    const { game } = this.host;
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
    } else if (!game.atEnd) {
      game.go(moves);
    }
  }

  private startsSwap2Turn(): boolean {
    return this.swap2Stones === 0 || this.swap2Stones === SWAP2_STONES.proposal;
  }

  private search() {
    const { settings, game } = this.host;
    const limits = { timeout_turn: 1000 * settings.moveSeconds, seed: this.match.seed };
    return { position: game.view.position, options: { ...seatOptions(this.match[this.actor]), ...limits } };
  }

  // Undo takes the engine's answer back with the move that it answers.
  private get joining(): true | undefined {
    return this.watching ? undefined : true;
  }

  private async reply(): Promise<void> {
    const { host } = this;
    const leastMs = this.watching ? WATCHED_MOVE_MS : REPLY_MS;
    const { move } = await host.engine.ask("move", this.search(), { leastMs });
    this.match.paused = !host.session.edit(() => this.place(move), this.joining);
    host.update();
  }

  private async answerSwap2(): Promise<void> {
    const { host } = this;
    const { stones } = await host.engine.ask("swap2", this.search(), { leastMs: WATCHED_MOVE_MS });
    host.session.edit(() => {
      if (this.swap2Stones === 0) {
        this.settleSwap2(stones.length === 0 ? "black" : stones.length === 1 ? "white" : "counter");
      }
      this.match.paused = !stones.every((stone) => this.place(stone));
    }, this.joining);
    host.update();
  }

  private place(move: Point): boolean {
    const { host } = this;
    return host.session.edit(() => {
      const placed = host.place(move);
      if (placed) {
        host.game.promote();
        this.nameSeats();
      }
      return placed;
    });
  }

  private nameSeats(): void {
    const { own, black, white } = this.match;
    if (own) {
      this.host.game.describe({ black: recordedName(black), white: recordedName(white) });
    }
  }
}
