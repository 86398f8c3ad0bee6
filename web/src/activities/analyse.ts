// The best lines of the position, or the best options of the opening's step; what stands on the board; the editor.
import type { Action, Advice, Analysis, Explanation, Line, Point, Side } from "../engine/messages";
import { isPoint } from "../points";
import { percent } from "../words";
import type { Activity, Host, Overlay, Spotlight } from "./activity";
import type { BookReader } from "./book";
import { act, actAt, stoneDue } from "./opening";

export const TOOLS = ["move", "black", "white", "erase"] as const;

const FIRST_LOOK_MS = 150;
// Advice comes only at the end of its search, so each search is this much longer than the one before.
const ADVICE_GROWTH = 4;

function badgeText(line: Line): string {
  if (line.win_in !== undefined) {
    return `W${line.win_in}`;
  }
  return line.loss_in !== undefined ? `L${line.loss_in}` : `${percent(line.win_rate)}`;
}

export class Analyse implements Activity {
  analysis: Analysis | null = null;
  advice: Advice | null = null;
  explanation: Explanation | null = null;
  tool: (typeof TOOLS)[number] = "move";
  /** Stop holds for later positions too. */
  wanted = true;
  /** Without it, moves and their analysis are free of the opening rule. */
  followsOpening = true;

  constructor(
    private readonly host: Host,
    private readonly book: BookReader,
  ) {}

  get inOpening(): boolean {
    return this.followsOpening && this.host.game.view.opening.in_force;
  }

  /** Of stones, only as many as there are to be lines. */
  get options(): Advice["options"] {
    const { options = [] } = this.advice ?? {};
    return this.host.game.view.opening.step === "stone"
      ? options.slice(0, this.host.settings.lines)
      : options;
  }

  enter(): void {
    this.wanted = true;
    this.tool = "move";
  }

  reset(): void {
    this.followsOpening = true;
    this.enter();
  }

  stopped(): void {
    this.wanted = false;
  }

  start(): void {
    this.wanted = true;
    this.host.update();
  }

  update(): void {
    this.analysis = this.advice = this.explanation = null;
    if (this.host.settings.keepsAnalysis) {
      this.book.update();
    }
    void this.study();
  }

  click(point: Point): void {
    const { host, tool } = this;
    if (tool === "move") {
      this.move(point);
      return;
    }
    const present = host.game.view.position.stones.find((stone) => stone.point === point)?.side;
    const stone = tool === "erase" || tool === present ? null : tool;
    if (stone !== null || present) {
      host.announce(host.words.pointHolds(point, stone ? host.words.sides[stone] : host.words.empty));
      this.edit([point], stone);
    }
  }

  choose(...actions: Action[]): void {
    act(this.host, ...actions);
    this.host.update();
  }

  edit(points: Point[], stone: Side | null, side?: Side): void {
    const { game, session } = this.host;
    session.edit(() => game.edit(points, stone, side));
    this.host.update();
  }

  spotlight(line: Line): Spotlight {
    return { id: `line ${line.move}`, side: this.host.game.view.position.side, line: line.line };
  }

  overlay(): Overlay {
    if (this.inOpening) {
      return this.adviceOverlay();
    }
    const { lines = [], mirrors = [], policy = [] } = this.analysis ?? {};
    const likeliest = Math.max(...policy.map(({ chance }) => chance));
    return {
      // By the square root, or few would show.
      heat: this.host.settings.heat
        ? policy.map(({ move, chance }) => ({ point: move, heat: Math.sqrt(chance / likeliest) }))
        : [],
      badges: lines.map((line, rank) => ({
        point: line.move,
        text: badgeText(line),
        tone: line.loss_in !== undefined ? "bad" : rank === 0 ? "best" : "good",
        spotlight: this.tool === "move" ? this.spotlight(line) : undefined,
        mirrors: mirrors[rank],
      })),
    };
  }

  stoneInHand(): Side | null {
    const { host, tool } = this;
    if (tool !== "move") {
      return tool === "erase" ? null : tool;
    }
    return this.inOpening && host.game.view.opening.step !== "swap"
      ? stoneDue(host)
      : host.game.view.position.side;
  }

  // A stone where a swap is due keeps the colours.
  private move(point: Point): void {
    const { host } = this;
    const { view } = host.game;
    host.session.edit(() => {
      if (this.inOpening && view.opening.step === "swap" && !view.opening.moves.includes(point)) {
        act(host, "keep");
      }
      return this.inOpening ? actAt(host, point) : host.place(point);
    });
    if (host.game.view !== view) {
      host.update();
    }
  }

  private adviceOverlay(): Overlay {
    return {
      opening: true,
      badges: this.options
        .filter(({ action }) => isPoint(action))
        .map(({ action, win_rate }, rank) => ({
          point: action,
          text: `${percent(win_rate)}`,
          tone: rank === 0 ? "best" : "good",
          mirrors: this.advice?.mirrors[rank],
        })),
    };
  }

  // A first look comes before the explanation, which can take seconds in a sharp position.
  private async study(): Promise<void> {
    const { position, result } = this.host.game.view;
    const searches = this.wanted && result === null;
    if (searches) {
      await (this.inOpening ? this.advise(FIRST_LOOK_MS) : this.search(FIRST_LOOK_MS));
    }
    this.explanation = await this.host.engine.ask("explain", { position, over: result !== null });
    this.host.redraw();
    let left = 1000 * this.host.settings.analysisSeconds;
    if (searches && !this.inOpening) {
      await this.search(left);
    } else if (searches) {
      for (let ms = ADVICE_GROWTH * FIRST_LOOK_MS; left > 0; ms *= ADVICE_GROWTH) {
        const share = left - ms < 2 * ms ? left : ms;
        await this.advise(share);
        left -= share;
      }
    }
  }

  private async advise(ms: number): Promise<void> {
    const { engine, game, redraw } = this.host;
    const { position, opening } = game.view;
    this.advice = await engine.ask("advise", { position, opening, options: { timeout_turn: ms } });
    redraw();
  }

  private async search(ms: number): Promise<void> {
    const { engine, game, settings, redraw } = this.host;
    const seen = this.analysis?.nodes ?? 0;
    const { position } = game.view;
    const weights = settings.keepsAnalysis ? await engine.ask("weights name", { position }) : null;
    const show = (analysis: Analysis) => {
      this.analysis = analysis;
      if (weights !== null) {
        this.book.keepAnalysis(analysis.lines, weights);
      }
      redraw();
    };
    const request = { position, lines: settings.lines, options: { timeout_turn: ms } };
    show(
      await engine.ask("analyse", request, { onUpdate: (update) => update.nodes >= seen && show(update) }),
    );
  }
}
