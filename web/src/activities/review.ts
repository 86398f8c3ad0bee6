// Judging every move of the line in hand.
import type { Engine } from "../engine/engine";
import type {
  Line,
  OpeningOption,
  Point,
  Review,
  ReviewedDecision,
  ReviewedMove,
  Side,
} from "../engine/messages";
import { imageOf, type Symmetry } from "../points";
import type { Verdicts } from "../storage/entry";
import type { Activity, Host, Overlay } from "./activity";

export function isFaulted(review: Review, move: ReviewedMove): boolean {
  return move.grade !== null || move.missed_win || move.number === review.losing_move;
}

export function isGrave(review: Review, move: ReviewedMove): boolean {
  return move.grade === "blunder" || move.number === review.losing_move;
}

export class Reviewer implements Activity {
  /** How many moves were given, if the user knows better than the record. */
  private chosenOpening: number | null = null;
  private counted = { done: 0, total: 0 };

  constructor(
    private readonly host: Host,
    readonly engine: Engine,
  ) {}

  /** Of the game in view, as long as it has the reviewed line. */
  get verdicts(): Verdicts | null {
    const { game } = this.host;
    const verdicts = this.stored;
    return verdicts && game.locate(verdicts.keys).length === verdicts.keys.length ? verdicts : null;
  }

  /** Of a review under way. */
  get progress(): Reviewer["counted"] | null {
    return this.engine.busy ? this.counted : null;
  }

  get opening(): number {
    const { opening, decisions } = this.host.game.movePath(true);
    return this.chosenOpening ?? (decisions ? opening : (this.verdicts?.review.opening ?? opening));
  }

  set opening(moves: number) {
    this.chosenOpening = moves;
    this.host.redraw();
  }

  /** How many of the reviewed moves lead to the position; -1 if it is not on their line. */
  get played(): number {
    const { verdicts } = this;
    const { line, depth } = this.host.game.view;
    const follows = line.slice(0, depth).every(({ key }, index) => key === verdicts?.keys[index]);
    return verdicts && follows ? verdicts.depths.indexOf(depth) : -1;
  }

  /** The line that was better than the latest move. */
  get better(): Line | null {
    const review = this.verdicts?.review;
    const move = review?.moves[this.played - 1];
    return review && move && isFaulted(review, move) ? move.other : null;
  }

  private get stored(): Verdicts | undefined {
    return this.host.session.reviews.find(({ game }) => game === this.host.game.view.game);
  }

  /** Goes on wherever the user goes in the game. */
  async start(): Promise<void> {
    const { host, opening } = this;
    const { line, game } = host.game.view;
    const movePath = host.game.movePath(true);
    const { position, moves } = movePath;
    if (moves.length === 0) {
      host.tell((words) => words.nothingToReview);
      return;
    }
    const moveDepths = line.flatMap((step, index) => (step.move ? [index + 1] : [])).slice(-moves.length);
    const onUpdate = (done: number) => {
      this.counted = { done, total: moves.length };
      host.redraw();
    };
    onUpdate(0);
    const options = { max_node: host.settings.reviewNodes };
    // Moves that the user calls given are not judged by a rule either.
    const decisions = opening === movePath.opening ? movePath.decisions : undefined;
    const review = await this.engine.ask(
      "review",
      { ...movePath, opening, decisions, options },
      { onUpdate },
    );
    this.engine.close();
    const verdicts = {
      game,
      keys: line.map(({ key }) => key),
      depths: [moveDepths[0] - 1, ...moveDepths.slice(0, review.moves.length)],
      firstNumber: line[moveDepths[0] - 1].number,
      review,
    };
    const { depth } = host.game.view;
    const kept = host.session.edit(() =>
      host.game.within(game, () => {
        const applies =
          host.game.view.position.rule === position.rule &&
          host.game.locate(verdicts.keys).length === line.length;
        if (applies) {
          this.erase();
          this.write(verdicts);
        }
        return applies;
      }),
    );
    // The place may have been in a variation of the review before. If not, the engine's work is still valid.
    if (host.game.view.depth === depth) {
      host.keep();
    } else {
      host.update();
    }
    if (!kept) {
      host.tell((words) => words.reviewOvertaken);
    }
  }

  /** Takes the review of the game in view out of its record. */
  discard(): void {
    this.engine.close();
    this.erase();
  }

  /** Rotates or mirrors the game, with its review. */
  transform(symmetry: Symmetry): void {
    const { game } = this.host;
    const { verdicts } = this;
    const { position } = game.view;
    this.engine.close();
    if (!verdicts) {
      game.transform(symmetry);
      return;
    }
    // Its comments name points, and are written anew.
    const turn = (line: Line): Line => {
      const points = line.line.map((point) => imageOf(point, symmetry, position));
      return { ...line, move: points[0], line: points };
    };
    const moves = verdicts.review.moves.map((move) => ({
      ...move,
      played: turn(move.played),
      other: move.other && turn(move.other),
    }));
    const turnOption = (option: OpeningOption) => ({
      ...option,
      action: imageOf(option.action, symmetry, position),
    });
    const ruled = verdicts.review.opening_review;
    const decisions = ruled?.decisions.map((decision) => ({
      ...decision,
      played: turnOption(decision.played),
      best: turnOption(decision.best),
    }));
    this.erase();
    const { path, view } = game;
    const reviewed = game.locate(verdicts.keys);
    game.transform(symmetry);
    game.go(0, reviewed);
    this.write({
      ...verdicts,
      keys: game.view.line.slice(0, reviewed.length).map(({ key }) => key),
      review: {
        ...verdicts.review,
        moves,
        opening_review: ruled && decisions ? { ...ruled, decisions } : null,
      },
    });
    game.go(view.depth, path);
  }

  /** Shows the position after so many of the reviewed moves. */
  show(played: number): void {
    const { verdicts, host } = this;
    if (verdicts && played !== this.played && played in verdicts.depths) {
      host.go(verdicts.depths[played], host.game.locate(verdicts.keys));
    }
  }

  /** Shows the moment at which it was due. */
  showDecision({ step, stones }: ReviewedDecision): void {
    const { verdicts, host } = this;
    if (verdicts) {
      host.go(verdicts.depths[stones], host.game.locate(verdicts.keys));
      const index = host.game.view.opening.turns.findIndex(
        (turn) => turn.step === step && turn.stones === stones,
      );
      if (index >= 0) {
        host.rewind(index);
      }
    }
  }

  reset(): void {
    this.engine.close();
    this.chosenOpening = null;
  }

  click(point: Point): void {
    if (this.host.place(point)) {
      this.host.update();
    }
  }

  overlay(): Overlay {
    const { better } = this;
    const { last } = this.host.game.view;
    const rings: Overlay["rings"] =
      better && last
        ? [
            { point: better.move, tone: "best" },
            { point: last, tone: "bad" },
          ]
        : [];
    return { rings, opening: true };
  }

  stoneInHand(): Side {
    return this.host.game.view.position.side;
  }

  private erase(): void {
    const { game, session } = this.host;
    const { stored } = this;
    if (stored) {
      game.annotate(game.locate(stored.keys));
      session.reviews = session.reviews.filter((other) => other !== stored);
    }
  }

  private write(verdicts: Verdicts): void {
    const { game, session } = this.host;
    game.annotate(game.locate(verdicts.keys), verdicts.review, session.match.own);
    session.reviews = [...session.reviews, verdicts];
  }
}
