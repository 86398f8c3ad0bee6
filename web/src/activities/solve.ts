// Finding a forced win, and playing it out against any defence.
import type { App } from "../app";
import type { Path } from "../game";
import type { Point, Proof, ProofKind, Side, Solution } from "../messages";
import type { Activity, Overlay } from "./activity";

/** A question, with the position that it was asked in. */
interface Case {
  kind: ProofKind;
  attacker: Side;
  layout: number;
  path: Path;
  solution?: Solution;
  proof?: Proof;
}

const REPLY_MS = 250;

export class Solve implements Activity {
  case: Case | null = null;
  /** While defences are tried: the rest of the win, from the attacker's latest move. */
  trial: Solution | null = null;

  constructor(private readonly app: App) {}

  /** Whether the board shows the position that the question was asked in. */
  get atStart(): boolean {
    return this.app.game.view.depth === this.case?.path.length;
  }

  get defending(): boolean {
    return this.trial !== null && this.app.game.view.position.side !== this.case?.attacker;
  }

  async find(kind: ProofKind): Promise<void> {
    const { app } = this;
    const { position, depth } = app.game.view;
    const request = { position, kind, ms: 1000 * app.settings.solveSeconds };
    const asked: Case = {
      kind,
      attacker: position.side,
      layout: app.game.layout,
      path: app.game.path.slice(0, depth),
    };
    this.case = asked;
    this.trial = null;
    const answer = app.engine.ask("solve", request);
    app.redraw();
    asked.solution = await answer;
    app.redraw();
    if (asked.solution.outcome === "won") {
      asked.proof = await app.engine.ask("prove", { ...request, plies: asked.solution.plies });
      app.redraw();
    }
  }

  /** Plays the first move of the win, from its start. */
  tryDefences(): void {
    if (this.case?.solution) {
      this.app.game.go(this.case.path.length, this.case.path);
      this.attack(this.case.solution);
    }
  }

  /** Takes back the latest defence and its answer. */
  retract(): void {
    const { app } = this;
    const depth = app.game.view.depth - (this.defending ? 3 : 2);
    if (this.case && depth >= this.case.path.length) {
      app.game.go(depth);
      app.update();
    }
  }

  update(): void {
    const { engine, game } = this.app;
    engine.stop();
    const asked = this.case;
    const applies = asked?.layout === game.layout && game.follows(asked.path);
    if (!applies || !asked.solution || !(this.atStart || this.trial)) {
      this.case = this.trial = null;
    } else if (this.trial && !this.defending && game.view.result === null) {
      void this.answerDefence(asked);
    }
  }

  enter(): void {
    this.trial = null;
  }

  navigated(): void {
    this.trial = null;
  }

  stopped(): void {
    this.trial = null;
    if (!this.case?.solution || !this.atStart) {
      this.case = null;
    }
  }

  click(point: Point): void {
    if (this.stoneInHand() && this.app.place(point)) {
      this.app.update();
    }
  }

  overlay(): Overlay {
    const { trial } = this;
    if (trial) {
      const longest = this.defending && this.app.game.view.result === null ? trial.line.slice(1, 2) : [];
      return { rings: longest.filter((point) => point !== "pass").map((point) => ({ point, tone: "good" })) };
    }
    const { attacker: side, solution } = this.case ?? {};
    if (!side || solution?.outcome !== "won") {
      return {};
    }
    const spotlight = { id: "win", side, line: solution.line };
    return { badges: [{ point: solution.line[0], text: `W${solution.plies}`, tone: "best", spotlight }] };
  }

  stoneInHand(): Side | null {
    return this.trial && !this.defending ? null : this.app.game.view.position.side;
  }

  private attack(solution: Solution): void {
    this.trial = solution.outcome === "won" && this.app.place(solution.line[0]) ? solution : null;
    this.app.update();
  }

  // The bound on its length makes every answer a step towards the five.
  private async answerDefence({ kind, path, solution }: Case): Promise<void> {
    const { app } = this;
    const { position, depth } = app.game.view;
    const plies = (solution?.plies ?? 0) - (depth - path.length);
    const request = { position, kind, plies, ms: 1000 * app.settings.solveSeconds };
    const answer = await app.engine.ask("solve", request, { leastMs: REPLY_MS });
    if (answer.outcome !== "won") {
      app.tell({ text: app.words.noAnswerInTime });
    }
    this.attack(answer);
  }
}
