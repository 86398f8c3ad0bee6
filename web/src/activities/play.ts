// A game between any two of people, levels and strategies.
import type { Action, Options, Point, Score, Side } from "../engine/messages";
import { firstColour, recordedName, type Match } from "../match";
import { isPoint } from "../points";
import { openingChoiceOf, type Seat, type Settings } from "../settings";
import { actionText, scoreText } from "../words";
import type { Activity, Host, Overlay, Sentence } from "./activity";
import { act, actAt, stoneDue } from "./opening";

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
  /** A move, a decision, or all the offers that are due. */
  hint: (Score & { actions: Action[] }) | null = null;

  constructor(private readonly host: Host) {}

  get match(): Match {
    return this.host.session.match;
  }

  get inOpening(): boolean {
    return this.host.game.view.opening.in_force;
  }

  get personsTurn(): boolean {
    return this.seatOf(this.actor) === "human";
  }

  /** Renju can leave Black nothing but forbidden points. */
  get mustPass(): boolean {
    const { position, fouls, result } = this.host.game.view;
    const empty = position.width * position.height - position.stones.length;
    return result === null && position.side === "black" && fouls.length === empty;
  }

  /** What to take back: the last move or action by a person, and so the moves after it. */
  get retractable(): { moves: number; action?: number } | null {
    const { depth, line, opening } = this.host.game.view;
    const mayRetract = (seat: Seat) => seat === "human" || this.watching;
    let moves = 0;
    for (; moves < depth && line[depth - moves - 1].number > opening.stones; moves++) {
      const { move, side } = line[depth - moves - 1];
      if (move === null) {
        return null;
      }
      if (mayRetract(this.seatOf(side))) {
        return { moves: moves + 1 };
      }
    }
    const ruled = line.slice(0, depth - moves).every(({ move }) => move !== null);
    for (let action = opening.turns.length - 1; action >= 0 && ruled; action--) {
      const turn = opening.turns[action];
      if (turn.actor && mayRetract(this.match[firstColour(turn.actor, turn)])) {
        return { moves: depth - turn.stones, action };
      }
    }
    return null;
  }

  /** The choices for another game like this one. */
  get rematch(): Partial<Settings> {
    const { position, opening } = this.host.game.view;
    const { rule, width, height } = position;
    const { black, white } = this.match;
    return { black, white, rule, ...openingChoiceOf(opening.rule), ...(width === height && { size: width }) };
  }

  get hintText(): Sentence | null {
    const { hint } = this;
    const { actor } = this.host.game.view.opening;
    return (
      hint &&
      ((words) =>
        words.hintIs(
          hint.actions.map((action) => actionText(words, action, actor)).join(" "),
          scoreText(words, hint),
        ))
    );
  }

  /** The colour that the player to act has now. */
  private get actor(): Side {
    const { position, opening } = this.host.game.view;
    return (opening.in_force && opening.actor) || position.side;
  }

  private get watching(): boolean {
    return this.match.black !== "human" && this.match.white !== "human";
  }

  /** Who has the colour now. */
  seatOf(side: Side): Seat {
    return this.match[firstColour(side, this.host.game.view.opening)];
  }

  update(): void {
    const { engine, game } = this.host;
    engine.stop();
    this.hint = null;
    if (!this.personsTurn && !this.match.paused && game.view.result === null) {
      void (this.inOpening ? this.decide() : this.reply());
    }
  }

  click(point: Point): void {
    const { host } = this;
    if (host.game.view.result === null && !this.personsTurn) {
      if (this.match.paused) {
        host.tell((words) => words.enginesTurn);
      }
    } else if (this.advance(() => (this.inOpening ? actAt(host, point) : host.place(point)))) {
      this.resume();
    }
  }

  /** A person swaps or not, or declares a number. */
  choose(action: Action): void {
    this.advance(() => (act(this.host, action), true));
    this.resume();
  }

  overlay(): Overlay {
    return {
      opening: true,
      rings: this.hint?.actions.filter(isPoint).map((point) => ({ point, tone: "best" })),
    };
  }

  stoneInHand(): Side | null {
    const { host } = this;
    return !this.personsTurn ? null : this.inOpening ? stoneDue(host) : host.game.view.position.side;
  }

  enter(): void {
    const { game } = this.host;
    this.match.paused ||= !this.match.own || !game.atEnd || game.view.opening.trying || this.watching;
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

  /**
   * For the player who began with that colour.
   * An arrow key on the selector passes through other seats, so the engine waits for Resume.
   */
  seat(first: Side, seat: Seat): void {
    const { host, match } = this;
    Object.assign(match, { [first]: seat, paused: true });
    host.set({ [first]: seat });
    host.update();
  }

  takeBack(): void {
    const { host, retractable } = this;
    const { actions } = host.game.view.opening;
    if (retractable) {
      host.session.edit(() => {
        for (let taken = 0; taken < retractable.moves; taken++) {
          host.game.takeBack();
        }
        if (retractable.action !== undefined) {
          host.game.decide(actions.slice(0, retractable.action));
        }
      });
      this.match.paused = this.watching;
      host.announce(host.words.takenBack);
      host.update();
    }
  }

  async askForHint(): Promise<void> {
    const { host } = this;
    const answer = this.inOpening ? this.adviceHint() : this.moveHint();
    host.redraw();
    this.hint = await answer;
    host.announce(this.hintText?.(host.words) ?? "");
  }

  private async moveHint(): Promise<Play["hint"]> {
    const { engine, game } = this.host;
    const line = await engine.ask("move", {
      position: game.view.position,
      options: { timeout_turn: HINT_MS },
    });
    return { ...line, actions: [line.move] };
  }

  // Offers are worth what the last of them is.
  private async adviceHint(): Promise<Play["hint"]> {
    const { engine, game } = this.host;
    const { position, opening } = game.view;
    const { options } = await engine.ask("advise", { position, opening, options: { timeout_turn: HINT_MS } });
    const best = opening.step === "offer" ? options : options.slice(0, 1);
    return { win_rate: best[best.length - 1].win_rate, actions: best.map(({ action }) => action) };
  }

  private search() {
    const { settings, game } = this.host;
    const limits = { timeout_turn: 1000 * settings.moveSeconds, seed: this.match.seed };
    return { position: game.view.position, options: { ...seatOptions(this.seatOf(this.actor)), ...limits } };
  }

  // Undo takes the engine's answer back with the move that it answers.
  private get joining(): true | undefined {
    return this.watching ? undefined : true;
  }

  private async reply(): Promise<void> {
    const { host } = this;
    const leastMs = this.watching ? WATCHED_MOVE_MS : REPLY_MS;
    const { move } = await host.engine.ask("move", this.search(), { leastMs });
    this.match.paused = !this.advance(() => host.place(move), this.joining);
    host.update();
  }

  private async decide(): Promise<void> {
    const { host } = this;
    const { opening } = host.game.view;
    const { actions } = await host.engine.ask(
      "decide",
      { ...this.search(), opening },
      { leastMs: WATCHED_MOVE_MS },
    );
    this.advance(() => (act(host, ...actions.slice(opening.actions.length)), true), this.joining);
    host.update();
  }

  /** Whatever is played becomes the main line. */
  private advance(step: () => boolean, joining?: true): boolean {
    const { game, session } = this.host;
    return session.edit(() => {
      const advanced = step();
      if (advanced) {
        game.promote();
      }
      // Further on in the line, the colours may be exchanged.
      if (advanced && this.match.own && (game.atEnd || !this.inOpening)) {
        game.describe({
          black: recordedName(this.seatOf("black")),
          white: recordedName(this.seatOf("white")),
        });
      }
      return advanced;
    }, joining);
  }
}
