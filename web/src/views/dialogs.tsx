// Starting a game, opening and saving records, and the settings.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download, svgToPng } from "../download";
import type { SaveFormat } from "../game";
import { linkTo } from "../link";
import { CHOICES } from "../settings";
import { Button, Checkbox, Icon, Select, Setting, type Props } from "./controls";
import { NoticeBox } from "./notice";

const LANGUAGE_NAMES = { en: "English", zh: "中文" };

function NewGame({ app }: Props) {
  const { words } = app;
  const { rule, size, swap2, black, white } = app.settings;
  const [draft, setDraft] = useState({ rule, size, swap2, black, white });
  const change = (changes: Partial<typeof draft>) => setDraft({ ...draft, ...changes });
  return (
    <>
      <div class="row">
        <Select
          label={words.rule}
          value={draft.rule}
          values={CHOICES.rule}
          text={(name) => words.rules[name]}
          onChange={(name) => change({ rule: name })}
        />
        <Select
          label={words.size}
          value={draft.size}
          values={CHOICES.size}
          text={(side) => `${side}×${side}`}
          onChange={(side) => change({ size: side })}
        />
      </div>
      <p class="muted">{words.ruleHelp[draft.rule]}</p>
      <div class="row">
        {(["black", "white"] as const).map((side) => (
          <Select
            label={draft.swap2 ? words.swap2Seats[side] : words.sides[side]}
            value={draft[side]}
            values={CHOICES[side]}
            text={(seat) => words.seats[seat]}
            onChange={(seat) => change({ [side]: seat })}
          />
        ))}
      </div>
      <Checkbox
        label={words.swap2}
        checked={draft.swap2}
        onChange={(checked) => change({ swap2: checked })}
      />
      <p class="muted">{words.swap2Help}</p>
      <Button primary onClick={() => app.activities.play.newGame(draft)}>
        {words.begin}
      </Button>
    </>
  );
}

function Open({ app }: Props) {
  const { words } = app;
  const [text, setText] = useState("");
  const openChosen = async (input: HTMLInputElement) => {
    const file = input.files?.item(0);
    if (file) {
      await app.openFile(file);
      // The same file may be chosen again once it is mended.
      input.value = "";
    }
  };
  return (
    <>
      <label class="field">
        <span>{words.chooseFile}</span>
        <input type="file" onChange={(event) => void openChosen(event.currentTarget)} />
      </label>
      <label class="field">
        <span>{words.pasteHere}</span>
        <textarea
          rows={5}
          placeholder="h8 i9 j10"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <p class="muted">{words.openHelp}</p>
      <Button primary disabled={!text.trim()} onClick={() => app.openText(text)}>
        {words.openText}
      </Button>
    </>
  );
}

function Save({ app }: Props) {
  const { words, game, settings } = app;
  const link = useRef<HTMLInputElement>(null);
  const save = (format: SaveFormat) => {
    const { text, notes } = game.save(format, settings.numbers);
    download(`sente.${format}`, text);
    app.tell(notes.length > 0 ? { text: words.savedWithLosses, details: notes } : null);
  };
  const savePng = async () => download("sente.png", await svgToPng(game.save("svg", settings.numbers).text));
  const copy = async () => {
    link.current?.select();
    try {
      await navigator.clipboard.writeText(linkTo(game));
      app.tell({ text: words.copied });
    } catch {
      app.tell({ text: words.copyYourself });
    }
  };
  return (
    <>
      <h3>{words.record}</h3>
      <div class="row">
        <Button onClick={() => save("sgf")}>SGF</Button>
        <Button onClick={() => save("psq")}>.psq</Button>
        <Button onClick={() => save("txt")}>{words.moveList}</Button>
      </div>
      <h3>{words.picture}</h3>
      <div class="row">
        <Button onClick={savePng}>PNG</Button>
        <Button onClick={() => save("svg")}>SVG</Button>
        <Checkbox
          label={words.numbers}
          checked={settings.numbers}
          onChange={(numbers) => app.set({ numbers })}
        />
      </div>
      <h3>{words.link}</h3>
      <div class="row">
        <input class="link" ref={link} readOnly aria-label={words.link} value={linkTo(game)} />
        <Button primary onClick={copy}>
          {words.copy}
        </Button>
      </div>
    </>
  );
}

function Preferences({ app }: Props) {
  const { words, settings } = app;
  return (
    <>
      <div class="row">
        <Setting
          app={app}
          name="language"
          label={words.language}
          text={(language) => LANGUAGE_NAMES[language]}
        />
        <Setting app={app} name="theme" label={words.theme} text={(theme) => words.themes[theme]} />
      </div>
      <Checkbox
        label={words.numbers}
        checked={settings.numbers}
        onChange={(numbers) => app.set({ numbers })}
      />
      <Checkbox
        label={words.confirm}
        checked={settings.confirm}
        onChange={(confirm) => app.set({ confirm })}
      />
      <h3>{words.keys}</h3>
      <dl class="keys">
        {words.keyHelp.map(([keys, effect]) => (
          <>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </>
        ))}
      </dl>
      <a href="licences.txt">{words.licences}</a>
    </>
  );
}

const CONTENTS = { new: NewGame, open: Open, save: Save, settings: Preferences };

export function Dialogs({ app }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const { dialog, words } = app;
  useLayoutEffect(() => (dialog ? element.current?.showModal() : element.current?.close()), [dialog]);
  const Content = dialog && CONTENTS[dialog];
  return (
    <dialog
      ref={element}
      aria-label={dialog ? words.dialogs[dialog] : undefined}
      onClose={(event) => app.dialog && !event.currentTarget.open && app.show(null)}
      onMouseDown={(event) => event.target === event.currentTarget && app.show(null)}
    >
      {Content && (
        <div class="stack">
          <div class="row spread">
            <h2>{words.dialogs[dialog]}</h2>
            <Button label={words.close} onClick={() => app.show(null)}>
              <Icon name="close" />
            </Button>
          </div>
          <Content app={app} />
          <NoticeBox app={app} />
        </div>
      )}
    </dialog>
  );
}
