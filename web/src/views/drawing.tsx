// What the browser board lays over the picture that all pages share.
import { h, type ComponentChildren } from "preact";
import { boardParts, PITCH, RADIUS } from "../../pages/board.js";
import type { Overlay, Spotlight } from "../activities/activity";
import type { Point, Side, View } from "../engine/messages";
import { placeOf, pointAt } from "../points";
import { foulText, type Words } from "../words";

// Labels from a record or the book can be of any length.
const MAX_LABEL = 4;
// The radius of a badge that has no text.
const DOT = 9;

const shortened = (text: string) => [...text.trim()].slice(0, MAX_LABEL).join("");

export const partsOf = (view: View) => boardParts<ComponentChildren>(h, view.position);

interface Layer {
  parts: ReturnType<typeof partsOf>;
}

function Stroke({ parts, points, kind }: Layer & { points: Point[]; kind: string }) {
  return <polyline class={kind} points={points.map(parts.centre).join(" ")} />;
}

export function Stones(props: Layer & { view: View; marks: View["marks"]; words: Words; numbered: boolean }) {
  const { parts, view, marks, words, numbered } = props;
  const sides = new Map(view.position.stones.map(({ point, side }) => [point, side]));
  const marked = new Set(marks.map(({ point }) => point));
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
      {marks.map(({ point, text }) =>
        parts.at(
          point,
          `mark ${sides.get(point) ?? "bare"}`,
          !sides.has(point) && <circle r={13} />,
          parts.label(shortened(text)),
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

/** Shades the points that the next stone may not have, and shows the offers. */
export function OpeningLayer({ parts, view }: Layer & { view: View }) {
  const { zone, offers, allowed, moves, step } = view.opening;
  const { width, height } = view.position;
  const square = (x: number, y: number, across: number, down: number) =>
    `M${(x - 0.5) * PITCH} ${(y - 0.5) * PITCH}h${across * PITCH}v${down * PITCH}h${-across * PITCH}z`;
  const outline = ({ centre, side }: NonNullable<typeof zone>) => {
    const { x, y } = placeOf(centre);
    return square(x - (side >> 1), height - 1 - y - (side >> 1), side, side);
  };
  const points = Array.from({ length: step === "offer" ? width * height : 0 }, (_, index) =>
    pointAt({ x: index % width, y: Math.floor(index / width) }),
  );
  const symmetric = points.filter((point) => ![allowed, offers, moves].some((list) => list.includes(point)));
  return (
    <g>
      {zone && (
        <>
          <path class="barred" d={outline(zone) + (zone.inside ? square(0, 0, width, height) : "")} />
          <path class="zone" d={outline(zone)} />
        </>
      )}
      {symmetric.map((point) => parts.at(point, "symmetric", <path class="barred" d={square(0, 0, 1, 1)} />))}
      {offers.map((point, index) =>
        parts.at(point, "offer", <circle r={RADIUS + 1} />, parts.label(index + 1)),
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
      {overlay.badges?.map(({ point, text, tone, mirrors = [] }) =>
        [point, ...mirrors].map((image, index) =>
          parts.at(
            image,
            `${index ? "mirror" : "badge"} ${tone}`,
            <circle r={text ? RADIUS - 1 : DOT} />,
            parts.label(shortened(text)),
          ),
        ),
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
