// The first moves of a game under a tournament's opening rule. It is plain data, which ../core/rules.c judges.
import { Game, loadRules, type Setting } from "./game";
import type { Action, Decisions, OpeningRule, OpeningState, OpeningStep, Point } from "./messages";
import type { Module } from "./module";

/** Players 0 and 1, of whom 0 begins as Black. A method that throws a SenteError has changed nothing. */
export class Opening {
  private state: OpeningState;

  private constructor(
    private readonly module: Module,
    private readonly blank: Game,
    rule: OpeningRule,
  ) {
    this.state = this.look({ rule, actions: [] });
  }

  /** The game is Renju on 15 x 15, unless the setting says otherwise. */
  static async create(
    rule: OpeningRule,
    setting: Pick<Setting, "rule" | "size" | "loader"> = {},
  ): Promise<Opening> {
    const { size, loader } = setting;
    const blank = await Game.create({ rule: setting.rule ?? "renju", size, loader });
    return new Opening(await loadRules(loader), blank, rule);
  }

  /** What is due. Null once the opening is over. */
  get step(): OpeningStep | null {
    return this.state.step;
  }

  /** The player who is to act. */
  get actor(): number | null {
    const { actor } = this.state;
    return actor === null ? null : actor === "black" ? this.black : 1 - this.black;
  }

  /** The player who has Black now. */
  get black(): number {
    return Number(this.state.swapped);
  }

  get allowed(): Action[] {
    return [...this.state.allowed];
  }

  get offers(): Point[] {
    return [...this.state.offers];
  }

  get offersDue(): number {
    return this.state.offers_due;
  }

  get decisions(): Decisions {
    return { rule: this.state.rule, actions: [...this.state.actions] };
  }

  /** Takes all the actions, or none. */
  act(...actions: (Action | number)[]): void {
    const { rule, actions: earlier } = this.state;
    this.state = this.look({ rule, actions: [...earlier, ...actions.map(String)] });
  }

  /** A new game with the stones so far, whose records keep the rule and the decisions. */
  game(): Game {
    const game = this.blank.copy();
    this.state.moves.forEach((move) => game.play(move));
    Object.assign(game.tags, { OR: this.state.rule, OA: this.state.actions.join(" ") });
    return game;
  }

  private look(opening: Decisions): OpeningState {
    return this.module.call({ do: "opening", position: this.blank.position, opening });
  }
}
