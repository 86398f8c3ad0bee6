// The best lines of the position, what stands on the board, and the editor.
import type { Analysis, Explanation, Line, Point, Side } from "../engine/messages";
import { percent } from "../words";
import type { Activity, Host, Overlay, Spotlight } from "./activity";

export const TOOLS = ["move", "black", "white", "erase"] as const;

const FIRST_LOOK_MS = 150;

function badgeText(line: Line): string {
  if (line.win_in !== undefined) {
    return `W${line.win_in}`;
  }
  return line.loss_in !== undefined ? `L${line.loss_in}` : `${percent(line.win_rate)}`;
}

export class Analyse implements Activity {
  analysis: Analysis | null = null;
  explanation: Explanation | null = null;
  tool: (typeof TOOLS)[number] = "move";
  /** Stop holds for later positions too. */
  wanted = true;

  constructor(private readonly host: Host) {}

  enter(): void {
    this.wanted = true;
    this.tool = "move";
  }

  reset(): void {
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
    this.analysis = this.explanation = null;
    void this.study();
  }

  click(point: Point): void {
    const { host, tool } = this;
    if (tool === "move") {
      if (host.place(point)) {
        host.update();
      }
      return;
    }
    const present = host.game.view.position.stones.find((stone) => stone.point === point)?.side;
    const stone = tool === "erase" || tool === present ? null : tool;
    if (stone !== null || present) {
      host.announce(host.words.pointHolds(point, stone ? host.words.sides[stone] : host.words.empty));
      this.edit([point], stone);
    }
  }

  edit(points: Point[], stone: Side | null, side?: Side): void {
    const { game, session } = this.host;
    session.edit(() => {
      game.edit(points, stone, side);
      session.match.swap2 = "none";
    });
    this.host.update();
  }

  spotlight(line: Line): Spotlight {
    return { id: `line ${line.move}`, side: this.host.game.view.position.side, line: line.line };
  }

  overlay(): Overlay {
    const { lines = [], policy = [] } = this.analysis ?? {};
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
      })),
    };
  }

  stoneInHand(): Side | null {
    return this.tool === "move"
      ? this.host.game.view.position.side
      : this.tool === "erase"
        ? null
        : this.tool;
  }

  // A first look comes before the explanation, which can take seconds in a sharp position.
  private async study(): Promise<void> {
    const { position, result } = this.host.game.view;
    const searches = this.wanted && result === null;
    if (searches) {
      await this.search(FIRST_LOOK_MS);
    }
    this.explanation = await this.host.engine.ask("explain", { position, over: result !== null });
    this.host.redraw();
    if (searches) {
      await this.search(1000 * this.host.settings.analysisSeconds);
    }
  }

  private async search(ms: number): Promise<void> {
    const { engine, game, settings, redraw } = this.host;
    const seen = this.analysis?.nodes ?? 0;
    const show = (analysis: Analysis) => {
      this.analysis = analysis;
      redraw();
    };
    const request = { position: game.view.position, lines: settings.lines, options: { timeout_turn: ms } };
    show(
      await engine.ask("analyse", request, { onUpdate: (update) => update.nodes >= seen && show(update) }),
    );
  }
}
