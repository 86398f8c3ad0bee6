// What the browser board lays over the picture that all pages share.
import { h, type ComponentChildren } from "preact";
import { boardParts, PITCH, RADIUS } from "../../pages/board.js";
import type { Overlay, Spotlight } from "../activities/activity";
import type { Point, Side, View } from "../engine/messages";
import { foulText, type Words } from "../words";

// Labels from a record can be of any length.
const MAX_LABEL = 3;

export const partsOf = (view: View) => boardParts<ComponentChildren>(h, view.position);

interface Layer {
  parts: ReturnType<typeof partsOf>;
}

function Stroke({ parts, points, kind }: Layer & { points: Point[]; kind: string }) {
  return <polyline class={kind} points={points.map(parts.centre).join(" ")} />;
}

export function Stones(props: Layer & { view: View; words: Words; numbered: boolean }) {
  const { parts, view, words, numbered } = props;
  const sides = new Map(view.position.stones.map(({ point, side }) => [point, side]));
  const marked = new Set(view.marks.map(({ point }) => point));
  return (
    <g>
      {view.position.stones.map(({ point, side, number }) =>
        parts.stone(point, side, {
          number: numbered ? number : 0,
          last: point === view.last,
          bare: marked.has(point),
        }),
      )}
      {view.five.map((points) => (
        <Stroke parts={parts} points={points} kind="five" />
      ))}
      {view.marks.map(({ point, text }) =>
        parts.at(
          point,
          `mark ${sides.get(point) ?? "bare"}`,
          !sides.has(point) && <circle r={13} />,
          parts.label([...text].slice(0, MAX_LABEL).join("")),
        ),
      )}
      {view.fouls.map((foul) =>
        parts.at(
          foul.point,
          "foul",
          <title>{foulText(words, foul)}</title>,
          <circle r={13} />,
          <path d="M-7-7 7 7M7-7-7 7" />,
        ),
      )}
    </g>
  );
}

export function OverlayLayer({ parts, overlay }: Layer & { overlay: Overlay }) {
  const side = PITCH - 3;
  const square = { x: -side / 2, y: -side / 2, width: side, height: side, rx: 6 };
  return (
    <g>
      {overlay.heat?.map(({ point, heat }) =>
        parts.at(point, "heat", <rect {...square} opacity={0.75 * heat} />),
      )}
      {overlay.rings?.map(({ point, tone }) => parts.ring(point, tone))}
      {overlay.badges?.map(({ point, text, tone }) =>
        parts.at(point, `badge ${tone}`, <circle r={RADIUS - 1} />, parts.label(text)),
      )}
    </g>
  );
}

export function SpotlightLayer({ parts, spotlight }: Layer & { spotlight: Spotlight }) {
  const { side, line = [], stones, points = [] } = spotlight;
  return (
    <g>
      {stones && <Stroke parts={parts} points={stones} kind="shape" />}
      {points.map((point) => parts.ring(point, "good", 10))}
      {parts.preview(line, side)}
    </g>
  );
}

/** The keyboard's point, and the stone that a click would place. */
export function Cursor(props: Layer & { point: Point; ghost: { point: Point; side: Side } | null }) {
  const { parts, point, ghost } = props;
  return (
    <g>
      {ghost && parts.at(ghost.point, `ghost ${ghost.side}`, <circle class="body" r={RADIUS} />)}
      {parts.at(point, "cursor", <path d="M-20-9v-11h11M9-20h11v11M20 9v11H9M-9 20h-11V9" />)}
    </g>
  );
}
