// Black's win rate over a reviewed game. A click or a drag goes to the move.
import { isFaulted, isGrave } from "../activities/review";
import type { Review } from "../engine/messages";
import type { Props } from "./controls";

const WIDTH = 360;
const HEIGHT = 120;
const PADDING = 7;

export function Graph({ app, review }: Props & { review: Review }) {
  const reviewer = app.activities.review;
  const { played } = reviewer;
  const rates = [review.black_win_rate, ...review.moves.map((move) => move.black_win_rate)];
  const stride = (WIDTH - 2 * PADDING) / Math.max(1, review.moves.length);
  const x = (moves: number) => PADDING + moves * stride;
  const y = (rate: number) => PADDING + (1 - rate) * (HEIGHT - 2 * PADDING);
  const curve = rates.map((rate, moves) => `${x(moves)},${y(rate)}`).join(" ");
  const shown = Math.max(0, played);

  const seek = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const moves = Math.round((((event.clientX - box.left) / box.width) * WIDTH - PADDING) / stride);
    reviewer.show(Math.max(0, Math.min(moves, review.moves.length)));
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="slider"
      tabindex={0}
      aria-label={app.words.graph}
      aria-valuemin={0}
      aria-valuemax={review.moves.length}
      aria-valuenow={shown}
      aria-valuetext={app.words.blackRate(Math.round(100 * rates[shown]))}
      onPointerDown={seek}
      onPointerMove={(event) => event.buttons === 1 && seek(event)}
    >
      <polygon
        class="area"
        points={`0,${HEIGHT} 0,${y(rates[0])} ${curve} ${WIDTH},${y(rates[rates.length - 1])} ${WIDTH},${HEIGHT}`}
      />
      <path class="level" d={`M0 ${y(0.5)}H${WIDTH}`} />
      {played >= 0 && <path class="now" d={`M${x(played)} 0V${HEIGHT}`} />}
      {review.moves
        .filter((move) => isFaulted(review, move))
        .map((move) => (
          <circle
            class={isGrave(review, move) ? "grave" : "slight"}
            cx={x(move.number)}
            cy={y(move.black_win_rate)}
            r={4}
          />
        ))}
    </svg>
  );
}
