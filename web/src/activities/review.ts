// Judging every move of the line in hand.
import type { App } from "../app";
import type { Path } from "../game";
import type { Line, Point, Review, ReviewedMove, Side } from "../messages";
import type { Activity, Overlay } from "./activity";

export interface Verdicts {
  review: Review;
  path: Path;
  /** Of the position at the start, and after each reviewed move. */
  depths: number[];
  /** The record's number for the first reviewed move, which a set-up may come before. */
  firstNumber: number;
}

export function isFaulted(review: Review, move: ReviewedMove): boolean {
  return move.grade !== null || move.missed_win || move.number === review.losing_move;
}

export function isGrave(review: Review, move: ReviewedMove): boolean {
  return move.grade === "blunder" || move.number === review.losing_move;
}

export class Reviewer implements Activity {
  verdicts: Verdicts | null = null;
  /** Of a review under way. */
  progress: { done: number; total: number } | null = null;
  private layout = 0;

  constructor(private readonly app: App) {}

  /** How many of the reviewed moves lead to the position; -1 if it is not on their line. */
  get played(): number {
    const { game } = this.app;
    return this.verdicts && game.follows(this.verdicts.path)
      ? this.verdicts.depths.indexOf(game.view.depth)
      : -1;
  }

  /** The line that was better than the latest move. */
  get better(): Line | null {
    const review = this.verdicts?.review;
    const move = review?.moves[this.played - 1];
    return review && move && isFaulted(review, move) ? move.other : null;
  }

  async start(): Promise<void> {
    const { app } = this;
    const { position, moves } = app.game.movePath(true);
    if (moves.length === 0) {
      app.tell({ text: app.words.nothingToReview });
      return;
    }
    const path = app.game.path;
    const moveDepths = app.game.view.line
      .flatMap((step, index) => (step.move ? [index + 1] : []))
      .slice(-moves.length);
    const firstNumber = app.game.view.line[moveDepths[0] - 1].number;
    const onUpdate = (done: number) => {
      this.progress = { done, total: moves.length };
      app.redraw();
    };
    this.layout = app.game.layout;
    this.verdicts = null;
    onUpdate(0);
    const options = { max_node: app.settings.reviewNodes };
    const review = await app.engine.ask("review", { position, moves, options }, { onUpdate });
    const depths = [moveDepths[0] - 1, ...moveDepths.slice(0, review.moves.length)];
    for (const move of review.moves.filter((reviewed) => isFaulted(review, reviewed))) {
      app.game.fault(
        path.slice(0, depths[move.number]),
        isGrave(review, move) ? 2 : 1,
        move.other?.line ?? [],
      );
    }
    this.progress = null;
    this.verdicts = { review, path, depths, firstNumber };
    app.keep();
  }

  /** Shows the position after so many of the reviewed moves. */
  show(played: number): void {
    if (this.verdicts && played !== this.played && played in this.verdicts.depths) {
      this.app.go(this.verdicts.depths[played], this.verdicts.path);
    }
  }

  // A review goes on while its game is looked through.
  update(): void {
    if (this.layout !== this.app.game.layout) {
      this.app.engine.stop();
      this.verdicts = this.progress = null;
    }
  }

  stopped(): void {
    this.progress = null;
  }

  click(point: Point): void {
    if (this.app.place(point)) {
      this.app.update();
    }
  }

  overlay(): Overlay {
    const { better } = this;
    const { last } = this.app.game.view;
    const rings: Overlay["rings"] =
      better && last
        ? [
            { point: better.move, tone: "best" },
            { point: last, tone: "bad" },
          ]
        : [];
    return { rings };
  }

  stoneInHand(): Side {
    return this.app.game.view.position.side;
  }
}
