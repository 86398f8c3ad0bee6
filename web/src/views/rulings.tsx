// What the rule makes of the position, where the stones alone do not show it.
import type { Position, Stone } from "../engine/messages";
import { placeOf, pointAt } from "../points";
import { foulText } from "../words";
import type { Props } from "./controls";

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** Unbroken rows of five or more. */
function longRows({ stones }: Position): Stone[][] {
  const byPoint = new Map(stones.map((stone) => [stone.point, stone]));
  return stones.flatMap(({ point, side }) =>
    DIRECTIONS.flatMap(([dx, dy]) => {
      const { x, y } = placeOf(point);
      const at = (step: number) => byPoint.get(pointAt({ x: x + step * dx, y: y + step * dy }));
      const row: Stone[] = [];
      for (let stone = at(0); stone?.side === side; stone = at(row.length)) {
        row.push(stone);
      }
      return row.length >= 5 && at(-1)?.side !== side ? [row] : [];
    }),
  );
}

export function Rulings({ app }: Props) {
  const { words } = app;
  const { fouls, position, result } = app.game.view;
  // While the game goes on, none of them has won.
  const rows = result === null ? longRows(position) : [];
  return (
    <>
      {rows.length > 0 && (
        <section class="card" aria-label={words.idleRows}>
          <h2>{words.idleRows}</h2>
          {rows.map((row) => (
            <p>
              {(row.length === 5 ? words.blockedFive : words.idleOverline)(
                words.sides[row[0].side],
                `${row[0].point}–${row[row.length - 1].point}`,
              )}
            </p>
          ))}
        </section>
      )}
      {fouls.length > 0 && (
        <section class="card" aria-label={words.forbiddenPoints}>
          <h2>{words.forbiddenPoints}</h2>
          {fouls.map((foul) => (
            <p>{foulText(words, foul)}</p>
          ))}
        </section>
      )}
    </>
  );
}
