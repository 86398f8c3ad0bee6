// What the book has for the position.
import { isSection } from "../activities/book";
import type { App } from "../app";
import type { BookEntry, BookMove } from "../book/messages";
import { opponent, type Point } from "../engine/messages";
import { failureText, playersText, verdictText } from "../words";
import { BookFiles } from "./book-files";
import { Button, Mirrors, type Props } from "./controls";

/** For the side to move. */
function tallyText({ words, game }: App, { games }: BookEntry | BookMove): string {
  const { side } = game.view.position;
  return games.count ? words.tally(games.count, games[side], games.draw, games[opponent(side)]) : "";
}

export function BookSummary({ app }: Props) {
  const { words } = app;
  const { view, failure } = app.activities.book;
  if (failure || !view) {
    return failure ? (
      <span class="bad-2">{words.cannotReadBook(failureText(words, failure))}</span>
    ) : (
      <>{words.readingBook}</>
    );
  }
  const { entry } = view;
  const facts = [
    verdictText(words, entry),
    entry.best && words.bookBest(entry.best),
    entry.search && !entry.proven && words.bookDepth(entry.search.depth),
    tallyText(app, entry),
  ].filter(Boolean);
  if (facts.length === 0) {
    return <>{entry.found ? words.noVerdict : words.notInBook}</>;
  }
  return <>{words.inBook(words.sides[app.game.view.position.side], facts.join(" · "))}</>;
}

function MoveRow({ app, move }: Props & { move: BookMove & { mirrors: Point[] } }) {
  const { words } = app;
  const remarks = [
    move.depth !== undefined && !move.proven && words.bookDepth(move.depth),
    tallyText(app, move),
    ...move.flags.map((flag) => words.bookFlags[flag]),
    move.comment?.slice(0, 200),
  ];
  return (
    <li>
      <button type="button" class="spotlit" onClick={() => app.activities.book.click(move.move)}>
        <b>{move.move === "pass" ? words.pass : move.move}</b>{" "}
        {move.label && <span class="tag">{move.label}</span>}{" "}
        {verdictText(words, move) && <span class="score">{verdictText(words, move)}</span>}{" "}
        <Mirrors points={move.mirrors} />{" "}
        <span class="muted rest">{remarks.filter(Boolean).join(" · ")}</span>
      </button>
    </li>
  );
}

function Sections({ app }: Props) {
  const { words } = app;
  const sections = app.activities.book.sections ?? [];
  if (sections.length === 0 || sections.some((section) => isSection(section, app.game.view.position))) {
    return null;
  }
  return (
    <>
      <p class="muted">{words.otherSections}</p>
      <div class="row">
        {sections.map((section) => (
          <Button onClick={() => app.study(section)}>
            {words.rules[section.rule]} {section.width}×{section.height}
          </Button>
        ))}
      </div>
    </>
  );
}

function Games({ app, entry }: Props & { entry: BookEntry }) {
  const { words } = app;
  const endings: Record<string, string | undefined> = {
    black: words.wins(words.sides.black),
    white: words.wins(words.sides.white),
    draw: words.draw,
  };
  return (
    <ol class="muted" aria-label={words.bookGames}>
      {entry.records.map((record) => (
        <li>
          {[playersText(words, record) || words.untitled, endings[record.result], record.date]
            .filter(Boolean)
            .join(" · ")}
        </li>
      ))}
    </ol>
  );
}

export function BookPanel({ app }: Props) {
  const { words } = app;
  const reader = app.activities.book;
  const { view, moves } = reader;
  const { last } = app.game.view;
  return (
    <>
      <section class="card" aria-label={words.activities.book}>
        <p class="status">
          {reader.sections?.length === 0 && !reader.failure ? words.emptyBook : <BookSummary app={app} />}
        </p>
        <Sections app={app} />
        {/* Until the book has answered, typing would go ahead of a text that the user has not seen. */}
        <label class="field">
          <span>{words.bookComment}</span>
          <textarea
            class="growing"
            rows={3}
            maxLength={50_000}
            readOnly={!view}
            value={reader.text("comment")}
            onInput={(event) => reader.write("comment", event.currentTarget.value)}
          />
        </label>
        {moves.length > 0 && (
          <ol class="lines book-moves" aria-label={words.bookMoves}>
            {moves.map((move) => (
              <MoveRow app={app} move={move} />
            ))}
          </ol>
        )}
        {[view?.entry, ...moves].some((facts) => facts?.claimed && !facts.proven) && (
          <p class="muted">{words.claimHelp}</p>
        )}
        {last && view && view.label !== null && (
          <label class="field">
            <span>{words.bookLabel(last)}</span>
            <input
              maxLength={20}
              value={reader.text("label")}
              onInput={(event) => reader.write("label", event.currentTarget.value)}
            />
          </label>
        )}
        {view && view.entry.records.length > 0 && <Games app={app} entry={view.entry} />}
      </section>
      <BookFiles app={app} />
    </>
  );
}
