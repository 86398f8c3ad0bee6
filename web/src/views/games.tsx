// My games: the list, with renaming, export and deletion.
import { h, type ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { boardParts, RADIUS } from "../../pages/board.js";
import { download } from "../download";
import type { Position } from "../engine/messages";
import type { Entry } from "../storage/entry";
import { playersText, type Words } from "../words";
import { Button, Icon, type Props } from "./controls";

const PAGE_LENGTH = 20;

/** Something done to the list, and the way back. */
interface Change {
  text: string;
  undo(): Promise<void>;
}

function nameOf(words: Words, { name, summary }: Entry): string {
  return name || summary.title || playersText(words, summary) || words.untitled;
}

function Thumbnail({ position }: { position: Position }) {
  const parts = boardParts<ComponentChildren>(h, position);
  return (
    <svg class="thumbnail" viewBox={parts.bareViewBox} aria-hidden="true">
      {parts.lines()}
      {position.stones.map(({ point, side }) => parts.at(point, side, <circle r={RADIUS} />))}
    </svg>
  );
}

interface RowProps extends Props {
  entry: Entry;
  rename(name: string): void;
  remove(): void;
}

function Row({ app, entry, rename, remove }: RowProps) {
  const { words } = app;
  const { position, result } = entry.summary;
  const name = nameOf(words, entry);
  const players = playersText(words, entry.summary);
  const [draft, setDraft] = useState<string | null>(null);
  if (draft !== null) {
    const submit = (event?: Event) => {
      event?.preventDefault();
      setDraft(null);
      rename(draft.trim());
    };
    return (
      <li>
        <form class="row spread" onSubmit={submit}>
          <input
            aria-label={words.name}
            maxLength={200}
            placeholder={name}
            value={draft}
            ref={(input) => input?.focus()}
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
          <Button primary onClick={() => submit()}>
            {words.rename}
          </Button>
        </form>
      </li>
    );
  }
  const facts = [
    `${words.rules[position.rule]} ${position.width}×${position.height}`,
    result && (result === "draw" ? words.draw : words.wins(words.sides[result])),
  ];
  const date = new Date(entry.changed).toLocaleString(words.tag === "en" ? [] : words.tag, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={entry.id === app.session.claim.id}
        onClick={() => void app.opener.openEntry(entry.id)}
      >
        <Thumbnail position={position} />
        <span>
          <b>{name}</b>
          {players !== name && <span class="muted">{players}</span>}
          <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
          <span class="muted">{date}</span>
          {app.library.unsaved.includes(entry.id) && <span class="bad-2">{words.notStored}</span>}
        </span>
      </button>
      <div class="entry-actions" role="group" aria-label={name}>
        <Button label={words.rename} onClick={() => setDraft(entry.name)}>
          <Icon name="rename" />
        </Button>
        <Button label={words.export} onClick={() => download(`${name}.sgf`, entry.record.sgf)}>
          <Icon name="save" />
        </Button>
        <Button label={words.delete} onClick={remove}>
          <Icon name="delete" />
        </Button>
      </div>
    </li>
  );
}

export function Games({ app }: Props) {
  const { words, library, session } = app;
  const [entries, setEntries] = useState<Entry[] | null>(null);
  const [shown, setShown] = useState(PAGE_LENGTH);
  const [changes, setChanges] = useState<Change[]>([]);
  const refresh = async () => setEntries(await library.list());
  useEffect(() => {
    void refresh();
    // Or a browser that is short of space may drop the games. Some ask the user, so this is the place for it.
    void navigator.storage?.persist();
  }, []);

  const apply = async (work: () => Promise<unknown>) => {
    await work().catch((error: Error) =>
      app.tell((language) => language.cannotChange(error.message || error.name), { failed: true }),
    );
    await refresh();
  };
  const remember = (change: Change) => setChanges((earlier) => [...earlier, change]);
  const rename = (entry: Entry, name: string) =>
    apply(async () => {
      await library.rename(entry.id, name);
      remember({
        text: words.renamed(nameOf(words, entry)),
        undo: () => library.rename(entry.id, entry.name),
      });
    });
  const remove = (listed: Entry) =>
    apply(async () => {
      if (listed.id === session.claim.id) {
        app.newGame();
        app.stop();
      }
      const entry = await library.delete(listed.id);
      if (entry) {
        remember({ text: words.removed(nameOf(words, entry)), undo: () => library.restore(entry) });
      }
    });
  const latest = changes.at(-1);
  const undo = (change: Change) => {
    setChanges(changes.slice(0, -1));
    return apply(change.undo);
  };
  return (
    entries && (
      <>
        {latest && (
          <div class="row spread" role="status">
            <p>{latest.text}</p>
            <Button onClick={() => undo(latest)}>{words.undo}</Button>
          </div>
        )}
        <ol class="games" aria-label={words.dialogs.games}>
          {entries.slice(0, shown).map((entry) => (
            <Row
              key={entry.id}
              app={app}
              entry={entry}
              rename={(name) => rename(entry, name)}
              remove={() => remove(entry)}
            />
          ))}
        </ol>
        <p class="muted">{entries.length > 0 ? words.gamesHelp : words.noGames}</p>
        <div class="row">
          {entries.length > shown && (
            <Button onClick={() => setShown(shown + PAGE_LENGTH)}>{words.more}</Button>
          )}
          <Button
            disabled={entries.length === 0}
            onClick={() => download("sente-games.sgf", entries.map(({ record }) => record.sgf).join(""))}
          >
            {words.exportAll}
          </Button>
        </div>
      </>
    )
  );
}
