// Renju's forbidden points, each with its reason.
import { foulText } from "../words";
import type { Props } from "./controls";

export function Fouls({ app }: Props) {
  const { fouls } = app.game.view;
  return fouls.length === 0 ? null : (
    <section class="card" aria-label={app.words.forbiddenPoints}>
      <h2>{app.words.forbiddenPoints}</h2>
      {fouls.map((foul) => (
        <p>{foulText(app.words, foul)}</p>
      ))}
    </section>
  );
}
