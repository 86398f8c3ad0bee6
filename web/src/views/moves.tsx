// The record: its players, the line in hand with the variations that leave it, and the move's comment.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point, Step } from "../engine/messages";
import { playersText, type Words } from "../words";
import { Button, StoneIcon, type Props } from "./controls";

// Either side of the position. No game is this long, but a file may be.
const SHOWN_STEPS = 700;
const SIGNS: Record<string, string | undefined> = { 1: "?", 2: "??" };

function moveText(words: Words, move: Point | null): string {
  return move === null ? words.setUp : move === "pass" ? words.pass : move;
}

function Heading({ app }: Props) {
  const { words } = app;
  const { title, black, white, games, game, position, recorded_result: result } = app.game.view;
  const facts = [
    title,
    playersText(words, { black, white }),
    `${words.rules[position.rule]} ${position.width}×${position.height}`,
    result && words.recordedResult(result === "draw" ? words.draw : words.wins(words.sides[result])),
  ];
  const chooseGame = (input: HTMLInputElement) => {
    if (input.value && input.checkValidity()) {
      app.go(0, [], input.valueAsNumber - 1);
    }
  };
  return (
    <>
      <p class="muted facts">{facts.filter(Boolean).join(" · ")}</p>
      {games > 1 && (
        <label class="field">
          <span>{words.gameOf(games)}</span>
          <input
            type="number"
            min={1}
            max={games}
            value={game + 1}
            onInput={(event) => chooseGame(event.currentTarget)}
          />
        </label>
      )}
    </>
  );
}

function StepButtons({ app, step, depth }: Props & { step: Step; depth: number }) {
  const { words, game } = app;
  const current = depth === game.view.depth;
  return (
    <>
      <button
        type="button"
        class={`step bad-${SIGNS[step.bad] ? step.bad : 0}`}
        aria-current={current && "step"}
        tabindex={current ? 0 : -1}
        onClick={() => app.go(depth)}
      >
        {step.move !== null && (
          <>
            <StoneIcon side={step.side} />
            <small>{step.number}</small>{" "}
          </>
        )}
        {moveText(words, step.move)}
        {SIGNS[step.bad]}
        {step.commented && <sup aria-hidden="true">*</sup>}
      </button>
      {step.variations.length > 0 && (
        <div class="variations">
          {step.variations.map(({ choice, moves, more }) => {
            const text = `${step.number}. ${moves.map((move) => moveText(words, move)).join(" ")}${more ? " …" : ""}`;
            return (
              <button
                type="button"
                aria-label={words.variation(text)}
                tabindex={current ? 0 : -1}
                onClick={() => app.go(depth, [...game.path.slice(0, depth - 1), choice])}
              >
                {text}
              </button>
            );
          })}
        </div>
      )}
    </>
  );
}

export function Moves({ app }: Props) {
  const { words, game } = app;
  const { line, depth, comment } = game.view;
  const first = Math.max(0, depth - SHOWN_STEPS);
  const tree = useRef<HTMLDivElement>(null);

  // scrollIntoView would move the whole page, and the board with it.
  useLayoutEffect(() => {
    const box = tree.current;
    const top = box?.querySelector<HTMLElement>("[aria-current=step]")?.offsetTop ?? 0;
    if (box && (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 32)) {
      box.scrollTop = top - box.clientHeight / 2;
    }
  }, [depth, line]);

  const setComment = (text: string) => {
    app.session.edit(() => game.describe({ comment: text }), "comment");
    app.keep();
  };
  return (
    <section class="card" aria-label={words.moves}>
      <h2>{words.moves}</h2>
      <Heading app={app} />
      <div class="tree" ref={tree} tabindex={depth === 0 && line.length > 0 ? 0 : undefined}>
        {line.length === 0 && <p class="muted">{words.noMoves}</p>}
        {line.slice(first, depth + SHOWN_STEPS).map((step, index) => (
          <StepButtons app={app} step={step} depth={first + index + 1} />
        ))}
      </div>
      {(app.session.tab !== "play" || comment) && (
        <label class="field">
          <span>{words.comment}</span>
          <textarea
            rows={2}
            maxLength={100_000}
            value={comment}
            onInput={(event) => setComment(event.currentTarget.value)}
          />
        </label>
      )}
      {app.session.tab !== "play" && (
        <div class="row">
          <Button disabled={game.onMainLine} onClick={() => app.promote()}>
            {words.promote}
          </Button>
          <Button disabled={depth === 0} onClick={() => app.deleteMove()}>
            {words.deleteMove}
          </Button>
        </div>
      )}
    </section>
  );
}
