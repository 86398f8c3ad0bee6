// The layers of the board's picture. The top left point is at 0, 0.
import type { ComponentChildren } from "preact";
import type { Overlay, Spotlight } from "../activities/activity";
import { opponent, type Point, type Side, type View } from "../messages";
import { columnName, placeOf } from "../points";
import { foulText, type Words } from "../words";

export const PITCH = 40;
export const MARGIN = 30;
/** On the two sides that have the coordinates. */
export const LABELLED_MARGIN = 46;
const RADIUS = 18.5;
const LABEL_OFFSET = 31;
// Labels from a record can be of any length.
const MAX_LABEL = 3;

interface Layer {
  view: View;
}

function centre(view: View, point: Point): [number, number] {
  const { x, y } = placeOf(point);
  return [x * PITCH, (view.position.height - 1 - y) * PITCH];
}

function At({
  view,
  point,
  kind,
  children,
}: Layer & { point: Point; kind: string; children: ComponentChildren }) {
  return (
    <g class={kind} data-point={point} transform={`translate(${centre(view, point).join(" ")})`}>
      {children}
    </g>
  );
}

function Label({ text }: { text: string | number }) {
  return <text class={/^(\d{1,2}|.)$/u.test(String(text)) ? undefined : "long"}>{text}</text>;
}

function Stroke({ view, points, kind }: Layer & { points: Point[]; kind: string }) {
  return <polyline class={kind} points={points.map((point) => centre(view, point).join()).join(" ")} />;
}

export function Gradients() {
  return (
    <defs>
      <radialGradient id="black" cx="0.35" cy="0.3" r="0.75">
        <stop offset="0" stop-color="#5c5f66" />
        <stop offset="0.5" stop-color="#1f2024" />
        <stop offset="1" stop-color="#08080a" />
      </radialGradient>
      <radialGradient id="white" cx="0.35" cy="0.3" r="0.8">
        <stop offset="0" stop-color="#fff" />
        <stop offset="0.6" stop-color="#f1efea" />
        <stop offset="1" stop-color="#cbc8c0" />
      </radialGradient>
    </defs>
  );
}

export function Grid({ view }: Layer) {
  const columns = Array.from({ length: view.position.width }, (_, x) => x);
  const rows = Array.from({ length: view.position.height }, (_, y) => y);
  const right = (columns.length - 1) * PITCH;
  const bottom = (rows.length - 1) * PITCH;
  const lines = [
    ...columns.map((x) => `M${x * PITCH} 0V${bottom}`),
    ...rows.map((y) => `M0 ${y * PITCH}H${right}`),
  ];
  return (
    <g>
      <path class="grid" d={lines.join("")} />
      <rect class="grid edge" width={right} height={bottom} />
      {view.stars.map((point) => (
        <At view={view} point={point} kind="star">
          <circle r={3.5} />
        </At>
      ))}
      <g class="coordinates">
        {columns.map((x) => (
          <text x={x * PITCH} y={bottom + LABEL_OFFSET}>
            {columnName(x)}
          </text>
        ))}
        {rows.map((y) => (
          <text x={-LABEL_OFFSET} y={bottom - y * PITCH}>
            {y + 1}
          </text>
        ))}
      </g>
    </g>
  );
}

export function Stones({ view, words, numbered }: Layer & { words: Words; numbered: boolean }) {
  const sides = new Map(view.position.stones.map(({ point, side }) => [point, side]));
  const marked = new Set(view.marks.map(({ point }) => point));
  return (
    <g>
      {view.position.stones.map(({ point, side, number }) => (
        <At key={point} view={view} point={point} kind={`stone ${side}${point === view.last ? " last" : ""}`}>
          <circle class="shadow" r={RADIUS} cx={1} cy={2} />
          <circle class="body" r={RADIUS} />
          {marked.has(point) ? null : numbered && number > 0 ? (
            <Label text={number} />
          ) : (
            point === view.last && <circle class="dot" r={5} />
          )}
        </At>
      ))}
      {view.five.map((points) => (
        <Stroke view={view} points={points} kind="five" />
      ))}
      {view.marks.map(({ point, text }) => (
        <At view={view} point={point} kind={`mark ${sides.get(point) ?? "bare"}`}>
          {!sides.has(point) && <circle r={13} />}
          <Label text={[...text].slice(0, MAX_LABEL).join("")} />
        </At>
      ))}
      {view.fouls.map((foul) => (
        <At view={view} point={foul.point} kind="foul">
          <title>{foulText(words, foul)}</title>
          <circle r={13} />
          <path d="M-7-7 7 7M7-7-7 7" />
        </At>
      ))}
    </g>
  );
}

export function OverlayLayer({ view, overlay }: Layer & { overlay: Overlay }) {
  const side = PITCH - 3;
  return (
    <g>
      {overlay.heat?.map(({ point, heat }) => (
        <At view={view} point={point} kind="heat">
          <rect x={-side / 2} y={-side / 2} width={side} height={side} rx={6} opacity={0.75 * heat} />
        </At>
      ))}
      {overlay.rings?.map(({ point, tone }) => (
        <At view={view} point={point} kind={`ring ${tone}`}>
          <circle r={RADIUS - 1} />
        </At>
      ))}
      {overlay.badges?.map(({ point, text, tone }) => (
        <At view={view} point={point} kind={`badge ${tone}`}>
          <circle r={RADIUS - 1} />
          <Label text={text} />
        </At>
      ))}
    </g>
  );
}

export function SpotlightLayer({ view, spotlight }: Layer & { spotlight: Spotlight }) {
  const { side, line = [], stones, points = [] } = spotlight;
  return (
    <g>
      {stones && <Stroke view={view} points={stones} kind="shape" />}
      {points.map((point) => (
        <At view={view} point={point} kind="ring good">
          <circle r={10} />
        </At>
      ))}
      {line.map(
        (point, index) =>
          point !== "pass" && (
            <At view={view} point={point} kind={`preview ${index % 2 === 0 ? side : opponent(side)}`}>
              <circle class="body" r={RADIUS - 2} />
              <Label text={index + 1} />
            </At>
          ),
      )}
    </g>
  );
}

/** The keyboard's point, and the stone that a click would place. */
export function Cursor({
  view,
  point,
  ghost,
}: Layer & { point: Point; ghost: { point: Point; side: Side } | null }) {
  return (
    <g>
      {ghost && (
        <At view={view} point={ghost.point} kind={`ghost ${ghost.side}`}>
          <circle class="body" r={RADIUS} />
        </At>
      )}
      <At view={view} point={point} kind="cursor">
        <path d="M-20-9v-11h11M9-20h11v11M20 9v11H9M-9 20h-11V9" />
      </At>
    </g>
  );
}
