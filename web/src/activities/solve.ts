// Finding a forced win, and playing it out against any defence.
import type { Engine } from "../engine/engine";
import type { Path } from "../engine/game";
import type { Point, Position, ProofKind, Side, Solution } from "../engine/messages";
import type { Finding } from "../storage/entry";
import type { Activity, Host, Overlay } from "./activity";

/** While defences are tried. */
interface Trial {
  finding: Finding;
  /** To the position that the win starts from. */
  path: Path;
  /** The rest of the win, from the attacker's latest move. */
  rest: Solution;
}

const REPLY_MS = 250;

function keyOf({ rule, width, height, side, stones }: Position): string {
  return [rule, width, height, side, ...stones.map((stone) => stone.side + stone.point).sort()].join();
}

export class Solve implements Activity {
  trial: Trial | null = null;
  /** What the engine was last asked. */
  private task: { name: "solve" | "prove" | "answer"; kind: ProofKind } | null = null;
  /** Unlike a win, a "no" is not kept with the game. */
  private latest: Finding | null = null;

  constructor(
    private readonly host: Host,
    readonly engine: Engine,
  ) {}

  get working(): Solve["task"] {
    return this.engine.busy ? this.task : null;
  }

  /** What is known of the position shown, or of the one that the trial began in. */
  get finding(): Finding | undefined {
    const key = keyOf(this.host.game.view.position);
    const known = [...(this.latest ? [this.latest] : []), ...this.host.session.proofs];
    return this.trial?.finding ?? known.find(({ position }) => keyOf(position) === key);
  }

  get defending(): boolean {
    return this.trial !== null && this.host.game.view.position.side !== this.trial.finding.position.side;
  }

  /** Goes on wherever the user goes in the game. */
  async find(kind: ProofKind): Promise<void> {
    const { host, engine } = this;
    const { position } = host.game.view;
    const request = { position, kind, options: { timeout_turn: 1000 * host.settings.solveSeconds } };
    this.trial = null;
    this.task = { name: "solve", kind };
    host.redraw();
    const solution = await engine.ask("solve", request);
    this.record({ position, kind, solution });
    if (solution.outcome === "won" && !this.latest?.proof?.sgf) {
      this.task = { name: "prove", kind };
      const { proof = {} } = await engine.ask("solve", { ...request, plies: solution.plies, proof: true });
      this.record({ position, kind, solution, proof });
    }
  }

  /** Plays the first move of the win, from its start. */
  tryDefences(): void {
    const { game } = this.host;
    const { finding } = this;
    const path = this.trial?.path ?? game.path.slice(0, game.view.depth);
    if (finding) {
      if (this.trial) {
        game.go(path.length, path);
      }
      this.attack({ finding, path, rest: finding.solution });
    }
  }

  /** Takes back the latest defence and its answer. */
  retract(): void {
    const { host } = this;
    const depth = host.game.view.depth - (this.defending ? 3 : 2);
    if (this.trial && depth >= this.trial.path.length) {
      host.game.go(depth);
      host.update();
    }
  }

  update(): void {
    if (this.task?.name === "answer") {
      this.engine.stop();
    }
    if (this.trial && !this.defending && this.host.game.view.result === null) {
      void this.answerDefence(this.trial);
    }
  }

  enter(): void {
    this.navigated();
  }

  navigated(): void {
    this.trial = null;
  }

  stopped(): void {
    this.trial = null;
  }

  reset(): void {
    this.engine.close();
    this.trial = this.latest = null;
  }

  click(point: Point): void {
    if (this.stoneInHand() && this.host.place(point)) {
      this.host.update();
    }
  }

  overlay(): Overlay {
    const { trial, finding } = this;
    if (trial) {
      const longest =
        this.defending && this.host.game.view.result === null ? trial.rest.line.slice(1, 2) : [];
      return { rings: longest.filter((point) => point !== "pass").map((point) => ({ point, tone: "good" })) };
    }
    if (finding?.solution.outcome !== "won") {
      return {};
    }
    const { line, plies } = finding.solution;
    const spotlight = { id: "win", side: finding.position.side, line };
    return { badges: [{ point: line[0], text: `W${plies}`, tone: "best", spotlight }] };
  }

  stoneInHand(): Side | null {
    return this.trial && !this.defending ? null : this.host.game.view.position.side;
  }

  // A proof that is written out is never replaced.
  private record(finding: Finding): void {
    const { session } = this.host;
    const key = keyOf(finding.position);
    const earlier = session.proofs.find(
      ({ kind, position }) => kind === finding.kind && keyOf(position) === key,
    );
    this.latest = earlier?.proof?.sgf ? earlier : finding;
    if (this.latest === finding && finding.solution.outcome === "won") {
      session.setProofs([finding, ...session.proofs.filter((other) => other !== earlier)]);
    }
    this.host.keep();
  }

  private attack(trial: Trial, joining?: true): void {
    const { host } = this;
    const played =
      trial.rest.outcome === "won" && host.session.edit(() => host.place(trial.rest.line[0]), joining);
    this.trial = played ? trial : null;
    host.update();
  }

  // The bound on its length makes every answer a step towards the five.
  private async answerDefence(trial: Trial): Promise<void> {
    const { host } = this;
    const { kind, solution } = trial.finding;
    const { view } = host.game;
    const plies = solution.plies - (view.depth - trial.path.length);
    const request = {
      position: view.position,
      kind,
      plies,
      options: { timeout_turn: 1000 * host.settings.solveSeconds },
    };
    this.task = { name: "answer", kind };
    const rest = await this.engine.ask("solve", request, { leastMs: REPLY_MS });
    if (this.trial !== trial || host.session.tab !== "solve") {
      return;
    }
    this.attack({ ...trial, rest }, true);
    if (rest.outcome !== "won") {
      host.tell((words) => words.noAnswerInTime);
    }
  }
}
