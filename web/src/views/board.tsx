// The board as a control: it takes the mouse, fingers and the keyboard.
import { useEffect, useRef, useState } from "preact/hooks";
import { PITCH } from "../../pages/board.js";
import type { App } from "../app";
import type { Point, Position, View } from "../engine/messages";
import { isOnBoard, placeOf, pointAt, type Place } from "../points";
import { foulText } from "../words";
import type { Props } from "./controls";
import { Cursor, OpeningLayer, OverlayLayer, partsOf, SpotlightLayer, Stones } from "./drawing";

const ARROWS: Record<string, Place | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

const DOUBLE_CLICK = { ms: 500, pixels: 12 };

// The browser's own matrix knows of every resize, zoom and scroll.
function pointUnder(event: MouseEvent, position: Position): Point | null {
  const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
  const place = { x: Math.round(x / PITCH), y: position.height - 1 - Math.round(y / PITCH) };
  return isOnBoard(place, position) ? pointAt(place) : null;
}

// After a click the arrow keys step through the moves, which they would not with the focus on any control.
function dropFocus(event: MouseEvent): void {
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}

// The second half of a double click lands on the board, if the first closed a dialog or moved the layout.
function useStrayClicks() {
  const isStray = useRef(false);
  useEffect(() => {
    let elsewhere: MouseEvent | null = null;
    const watch = (event: MouseEvent) => {
      const { clientX, clientY, timeStamp } = event;
      isStray.current =
        elsewhere !== null &&
        (event.detail > 1 || timeStamp - elsewhere.timeStamp < DOUBLE_CLICK.ms) &&
        Math.hypot(clientX - elsewhere.clientX, clientY - elsewhere.clientY) < DOUBLE_CLICK.pixels;
      if (!isStray.current) {
        elsewhere = (event.target as Element).closest(".board") ? null : event;
      }
    };
    addEventListener("click", watch, true);
    return () => removeEventListener("click", watch, true);
  }, []);
  return isStray;
}

function describe(app: App, point: Point): string {
  const { words } = app;
  const { position, fouls, opening } = app.game.view;
  const stone = position.stones.find((candidate) => candidate.point === point);
  const foul = fouls.find((candidate) => candidate.point === point);
  const vacant = opening.in_force && opening.offers.includes(point) ? words.offered : words.empty;
  return foul ? foulText(words, foul) : words.pointHolds(point, stone ? words.sides[stone.side] : vacant);
}

export function Board({ app }: Props) {
  const { words, activity, settings } = app;
  const { view } = app.game;
  const { position } = view;
  const [chosen, setChosen] = useState<Point | null>(null);
  const [hovered, setHovered] = useState<Point | null>(null);
  const [pending, setPending] = useState<{ point: Point; view: View; activity: object } | null>(null);
  const typed = useRef({ text: "", from: chosen });
  const isStray = useStrayClicks();
  // A stone that waits for its second tap belongs to one position and one tab.
  const tapped = pending?.view === view && pending.activity === activity ? pending.point : null;

  const onBoard = (point: Point | null) => (point && isOnBoard(placeOf(point), position) ? point : null);
  const cursor = onBoard(chosen) ?? pointAt({ x: position.width >> 1, y: position.height >> 1 });
  const aim = onBoard(tapped ?? hovered);
  const overlay = activity.overlay();
  const spotlight =
    app.hovered ?? overlay.badges?.find(({ point }) => point === aim)?.spotlight ?? app.pinned;
  const inHand = view.result === null ? activity.stoneInHand() : null;
  const isFree = !position.stones.some(({ point }) => point === aim);

  const choose = (place: Place) => {
    if (isOnBoard(place, position)) {
      setChosen(pointAt(place));
      app.announce(describe(app, pointAt(place)));
    }
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const arrow = ARROWS[key];
    const { x, y } = placeOf(cursor);
    const { text, from } = typed.current;
    // "h1" on the way to "h16" must not stay chosen, nor may a refused point fall back on the cursor.
    const placeTyped = (name: string) => (name.length > 1 ? placeOf(name) : { ...placeOf(`${name}1`), y });
    const type = (name: string, start: Point | null) => {
      typed.current = { text: name, from: start };
      setChosen(start);
      choose(placeTyped(name));
    };
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (arrow) {
      typed.current.text = "";
      choose({ x: x + arrow.x, y: y + arrow.y });
    } else if (/^[a-z]$/.test(key)) {
      type(key, chosen);
    } else if (/^\d$/.test(key) && text) {
      type(text + key, from);
    } else if (key !== "Enter" && key !== " ") {
      return;
    } else if (text && !isOnBoard(placeTyped(text), position)) {
      app.tell((language) => language.offBoard(text));
    } else {
      typed.current.text = "";
      activity.click(cursor);
    }
    event.preventDefault();
  };

  const onClick = (event: MouseEvent) => {
    if (isStray.current) {
      return;
    }
    const point = pointUnder(event, position);
    const confirmed = !settings.confirm || point === tapped;
    setPending(confirmed || !point ? null : { point, view, activity });
    setChosen(point ?? chosen);
    typed.current.text = "";
    if (point && confirmed) {
      activity.click(point);
    }
  };

  const parts = partsOf(view);
  return (
    <svg
      class="board"
      viewBox={parts.viewBox}
      style={{ "--aspect": parts.aspect }}
      role="application"
      tabindex={0}
      aria-label={words.board(position.width, position.height)}
      aria-description={words.boardHelp}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onMouseDown={dropFocus}
      onPointerMove={(event) =>
        setHovered(event.pointerType === "mouse" ? pointUnder(event, position) : null)
      }
      onPointerLeave={() => setHovered(null)}
    >
      <g aria-hidden="true">
        {parts.grid(view.stars)}
        {overlay.opening && view.opening.in_force && <OpeningLayer parts={parts} view={view} />}
        <Stones
          parts={parts}
          view={view}
          marks={[...view.marks, ...(overlay.marks ?? [])]}
          words={words}
          numbered={settings.numbers && !spotlight?.line}
        />
        {spotlight ? (
          <SpotlightLayer parts={parts} spotlight={spotlight} />
        ) : (
          <OverlayLayer parts={parts} overlay={overlay} />
        )}
        <Cursor
          parts={parts}
          point={cursor}
          ghost={aim && inHand && isFree && !spotlight ? { point: aim, side: inHand } : null}
        />
      </g>
    </svg>
  );
}
