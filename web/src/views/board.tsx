// The board as a control: it takes the mouse, fingers and the keyboard.
import { useRef, useState } from "preact/hooks";
import { PITCH } from "../../pages/board.js";
import type { App } from "../app";
import type { Point, Position } from "../messages";
import { isOnBoard, placeOf, pointAt, type Place } from "../points";
import { foulText } from "../words";
import type { Props } from "./controls";
import { Cursor, OverlayLayer, partsOf, SpotlightLayer, Stones } from "./drawing";

const ARROWS: Record<string, Place | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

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

function describe(app: App, point: Point): string {
  const { words } = app;
  const { position, fouls } = app.game.view;
  const stone = position.stones.find((candidate) => candidate.point === point);
  const foul = fouls.find((candidate) => candidate.point === point);
  return foul
    ? foulText(words, foul)
    : words.pointHolds(point, stone ? words.sides[stone.side] : words.empty);
}

export function Board({ app }: Props) {
  const { words, activity, settings } = app;
  const { view } = app.game;
  const { position } = view;
  const [chosen, setChosen] = useState<Point | null>(null);
  const [hovered, setHovered] = useState<Point | null>(null);
  const [tapped, setTapped] = useState<Point | null>(null);
  const typed = useRef("");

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
    const before = typed.current;
    typed.current = "";
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (arrow) {
      choose({ x: x + arrow.x, y: y + arrow.y });
    } else if (/^[a-z]$/.test(key)) {
      typed.current = key;
      choose({ x: placeOf(`${key}1`).x, y });
    } else if (/^\d$/.test(key) && before) {
      typed.current = before + key;
      choose(placeOf(typed.current));
    } else if (key === "Enter" || key === " ") {
      // A point that was typed but is not on the board must not fall back on the cursor.
      if (
        before &&
        !isOnBoard(before.length > 1 ? placeOf(before) : { ...placeOf(`${before}1`), y }, position)
      ) {
        app.tell({ text: words.offBoard(before) });
      } else {
        activity.click(cursor);
      }
    } else {
      return;
    }
    event.preventDefault();
  };

  const onClick = (event: MouseEvent) => {
    const point = pointUnder(event, position);
    const confirmed = !settings.confirm || point === tapped;
    setTapped(confirmed ? null : point);
    setChosen(point ?? chosen);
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
        <Stones parts={parts} view={view} words={words} numbered={settings.numbers && !spotlight?.line} />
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
