import { isFaulted, isGrave } from "../activities/review";
import type { Review } from "../engine/messages";
import type { Verdicts } from "../storage/entry";
import { actionText, openingRuleText, percent, scoreText } from "../words";
import { Button, Setting, StoneIcon, Working, type Props } from "./controls";
import { Graph } from "./graph";

function Decisions({
  app,
  ruled: { rule, decisions },
}: Props & { ruled: NonNullable<Review["opening_review"]> }) {
  const { words } = app;
  const title = words.judgedBy(openingRuleText(words, rule));
  return (
    <>
      <h2>{title}</h2>
      <ol class="mistakes decisions" aria-label={title}>
        {decisions.map((decision) => {
          const { step, actor, stones, grade, played, best } = decision;
          const texts: Partial<Record<typeof step, string>> = {
            stone: `${stones + 1}. ${played.action}`,
            offer: words.atWorst(played.action),
            choose: words.chosen(played.action),
          };
          return (
            <li>
              <button type="button" onClick={() => app.activities.review.showDecision(decision)}>
                <StoneIcon side={actor} />
                <b>{texts[step] ?? actionText(words, played.action, actor)}</b> {scoreText(words, played)}{" "}
                {grade && (
                  <>
                    <span class={grade === "blunder" ? "bad-2" : "bad-1"}>{words.grades[grade]}</span>{" "}
                    <span class="muted unbroken">
                      {words.betterOption(actionText(words, best.action, actor), scoreText(words, best))}
                    </span>
                  </>
                )}
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
}

function Report({ app, verdicts: { review, firstNumber } }: Props & { verdicts: Verdicts }) {
  const { words } = app;
  const reviewer = app.activities.review;
  const faulted = review.moves.filter((move) => isFaulted(review, move));
  const losing = review.moves.find((move) => move.number === review.losing_move);
  const rateAfter = (played: number) => review.moves[played - 1]?.black_win_rate ?? review.black_win_rate;
  return (
    <>
      <p class="status" role="status">
        {review.winner
          ? words.reviewWinner(words.sides[review.winner])
          : words.reviewOpen(percent(rateAfter(review.moves.length)))}{" "}
        {losing && words.reviewLosingMove(firstNumber + losing.number - 1, losing.played.move)}
      </p>
      {review.opening > 0 && !review.opening_review && (
        <p class="muted">{words.notJudged(firstNumber + review.opening - 1)}</p>
      )}
      <Graph app={app} review={review} />
      <p class="muted">
        {reviewer.played >= 0 ? words.blackRate(Math.round(100 * rateAfter(reviewer.played))) : words.graph}
      </p>
      {faulted.length === 0 ? (
        <p class="muted">{review.opening_review ? words.noLaterMistakes : words.noMistakes}</p>
      ) : (
        <ol class="mistakes" aria-label={words.mistakes}>
          {faulted.map((move) => (
            <li>
              <button
                type="button"
                aria-current={move.number === reviewer.played}
                onClick={() => reviewer.show(move.number)}
              >
                <StoneIcon side={move.side} />
                <b>
                  {firstNumber + move.number - 1}. {move.played.move}
                </b>{" "}
                <span class={isGrave(review, move) ? "bad-2" : "bad-1"}>
                  {[
                    move.grade && words.grades[move.grade],
                    move.missed_win && words.missedWin,
                    move === losing && words.losingMove,
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>{" "}
                <span class="muted unbroken">
                  {move.other && words.better(move.other.move, scoreText(words, move.other))}
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
      {review.opening_review && <Decisions app={app} ruled={review.opening_review} />}
    </>
  );
}

export function ReviewPanel({ app }: Props) {
  const { words } = app;
  const reviewer = app.activities.review;
  const { verdicts, progress } = reviewer;
  const hasMoves = Boolean(app.game.view.line.at(-1)?.move);
  return (
    <section class="card" aria-label={words.activities.review}>
      {progress ? (
        <>
          <Working app={app}>{words.reviewing(progress.done, progress.total)}</Working>
          <progress value={progress.done} max={progress.total} aria-label={words.reviewGame} />
        </>
      ) : verdicts ? (
        <Report app={app} verdicts={verdicts} />
      ) : (
        <p class="muted">{hasMoves ? words.reviewHelp : words.nothingToReview}</p>
      )}
      <div class="row">
        <Setting app={app} name="reviewNodes" label={words.reviewEffort} text={words.nodes} />
        <label class="field">
          <span>{words.givenMoves}</span>
          <input
            type="number"
            min={0}
            max={app.game.view.line.length}
            value={reviewer.opening}
            onChange={({ currentTarget }) =>
              (reviewer.opening = Math.max(0, Math.trunc(currentTarget.valueAsNumber) || 0))
            }
          />
        </label>
      </div>
      <div class="row">
        <Button
          primary={!progress && !verdicts}
          disabled={!progress && !hasMoves}
          onClick={() => (progress ? app.stop() : reviewer.start())}
        >
          {progress ? words.stop : words.reviewGame}
        </Button>
      </div>
    </section>
  );
}
