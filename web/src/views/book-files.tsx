// Files into the book and out of it.
import { useState } from "preact/hooks";
import { isLibrary } from "../activities/book";
import { RULES, type Rule } from "../engine/messages";
import { Button, Checkbox, EncodingSetting, Select, type Props } from "./controls";

const FORMATS = [
  ["book", ".book"],
  ["lib", ".lib"],
  ["db", ".db"],
  ["sgf", "SGF"],
] as const;

const LIBRARY_SIDE = 15;

function Job({ app }: Props) {
  const { words } = app;
  const { job, book } = app.activities.book;
  const { progress } = book;
  if (!job) {
    return null;
  }
  const title = words.bookJobs[job.kind](job.name);
  return (
    <>
      <div class="row spread">
        <p>{progress ? `${title} · ${words.bookStages[progress.stage]}` : title}</p>
        {/* Stopping ends the worker, and so a book that is in its memory. */}
        {!book.volatile && <Button onClick={() => job.stopping.abort()}>{words.stop}</Button>}
      </div>
      {progress?.total ? (
        <progress value={progress.done} max={progress.total} aria-label={title} />
      ) : (
        <progress key="unknown" aria-label={title} />
      )}
    </>
  );
}

function Clearing({ app }: Props) {
  const { words } = app;
  const reader = app.activities.book;
  const [asked, setAsked] = useState(false);
  const clear = () => {
    setAsked(false);
    void reader.clear();
  };
  return (
    <>
      <Button disabled={reader.job !== null} onClick={() => setAsked(!asked)}>
        {asked ? words.cancel : words.clearBook}
      </Button>
      {asked && (
        <>
          <p class="bad-2">{words.confirmClear}</p>
          <Button onClick={clear}>{words.clearForGood}</Button>
        </>
      )}
    </>
  );
}

export function BookFiles({ app }: Props) {
  const { words } = app;
  const reader = app.activities.book;
  const [fromHere, setFromHere] = useState(false);
  const busy = reader.job !== null;
  const { width, height } = app.game.view.position;
  const fitsLibrary = width === LIBRARY_SIDE && height === LIBRARY_SIDE;
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.item(0);
    if (file) {
      reader.choose(file);
      input.value = "";
    }
  };
  return (
    <section class="card" aria-label={words.bookFiles}>
      <h2>{words.bookFiles}</h2>
      {!app.dialog && <Job app={app} />}
      <label class="field">
        <span>{words.addFile}</span>
        <input type="file" disabled={busy} onChange={(event) => choose(event.currentTarget)} />
      </label>
      <div class="field" role="group" aria-label={words.exportBook}>
        <span>{words.exportBook}</span>
        <div class="row">
          {FORMATS.map(([format, name]) => (
            <Button
              disabled={busy || (fromHere && format === "book") || (!fitsLibrary && format === "lib")}
              onClick={() => reader.export(format, fromHere)}
            >
              {name}
            </Button>
          ))}
        </div>
      </div>
      <Checkbox label={words.fromHere} checked={fromHere} onChange={setFromHere} />
      <p class="muted">{words.bookHelp}</p>
      <Clearing app={app} />
    </section>
  );
}

export function Import({ app }: Props) {
  const { words, settings } = app;
  const reader = app.activities.book;
  const { chosen } = reader;
  const [choice, setChoice] = useState<Rule | null>(null);
  if (reader.job || !chosen) {
    return <Job app={app} />;
  }
  // RenLib is a program for Renju.
  const rule = choice ?? (isLibrary(chosen) ? "renju" : app.game.view.position.rule);
  return (
    <>
      <p>{words.importHelp(chosen.name)}</p>
      {!/\.(db|book)$/i.test(chosen.name) && (
        <Select
          label={words.ruleIfNone}
          value={rule}
          values={RULES}
          text={(name) => words.rules[name]}
          onChange={(name) => setChoice(name)}
        />
      )}
      {!/\.book$/i.test(chosen.name) && <EncodingSetting app={app} />}
      <Button primary onClick={() => reader.import(chosen, rule, settings.encoding)}>
        {words.addToBook}
      </Button>
    </>
  );
}
