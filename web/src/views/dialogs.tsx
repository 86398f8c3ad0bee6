// Starting a game, opening and saving records, and the settings.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download, svgToPng } from "../download";
import type { SaveFormat } from "../engine/game";
import { linkTo } from "../link";
import { urlOf } from "../offline/files";
import { CHOICES, openingRuleOf, type OpeningChoice } from "../settings";
import { Import } from "./book-files";
import { Button, Checkbox, EncodingSetting, Icon, Select, Setting, type Props } from "./controls";
import { Games } from "./games";
import { Notices } from "./notice";
import { OpeningRuleSelect } from "./opening";

const LANGUAGE_NAMES = { en: "English", zh: "中文" };

function NewGame({ app }: Props) {
  const { words } = app;
  const { rule, size, opening, mostOffers, black, white } = app.settings;
  const [draft, setDraft] = useState({ rule, size, opening, mostOffers, black, white });
  const change = (changes: Partial<typeof draft>) => setDraft({ ...draft, ...changes });
  const demandsOf = (choice: OpeningChoice) => app.game.demands(openingRuleOf(choice));
  const leastSide = demandsOf(draft).least_side;
  const chooseOpening = (choice: OpeningChoice) => {
    const { renju, least_side } = demandsOf(choice);
    change({
      ...choice,
      ...(renju && !demandsOf(draft).renju && { rule: "renju" }),
      ...(draft.size < least_side && { size: 15 }),
    });
  };
  const begin = () => {
    app.show(null);
    app.newGame(draft);
    app.announce(words.newGame);
  };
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
          values={CHOICES.size.filter((side) => side >= leastSide)}
          text={(side) => `${side}×${side}`}
          onChange={(side) => change({ size: side })}
        />
      </div>
      <p class="muted">{words.ruleHelp[draft.rule]}</p>
      <OpeningRuleSelect app={app} choice={draft} rules={CHOICES.opening} onChange={chooseOpening} />
      <p class="muted">{words.openingHelp[draft.opening]}</p>
      <div class="row seats">
        {(["black", "white"] as const).map((side) => (
          <Select
            label={draft.opening === "free" ? words.sides[side] : words.roles[side]}
            value={draft[side]}
            values={CHOICES[side]}
            text={(seat) => words.seats[seat]}
            onChange={(seat) => change({ [side]: seat })}
          />
        ))}
      </div>
      <Button primary onClick={begin}>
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
      <Button primary disabled={!text.trim()} onClick={() => app.opener.openText(text)}>
        {words.openText}
      </Button>
    </>
  );
}

function RuleQuestion({ app }: Props) {
  const { words, opener } = app;
  const [size, setSize] = useState(15);
  return (
    <>
      <p>{words.askRule(opener.waiting?.name ?? "", opener.unknownRule.slice(0, 100))}</p>
      <Select
        label={words.sizeIfNone}
        value={size}
        values={CHOICES.size}
        text={(side) => `${side}×${side}`}
        onChange={setSize}
      />
      {CHOICES.rule.map((rule) => (
        <button type="button" class="button option" onClick={() => opener.openWaiting(rule, size)}>
          <b>{words.rules[rule]}</b> <span class="muted">{words.ruleHelp[rule]}</span>
        </button>
      ))}
    </>
  );
}

function Save({ app }: Props) {
  const { words, game, settings } = app;
  const link = useRef<HTMLInputElement>(null);
  const save = (format: SaveFormat) => {
    const { text, notes } = game.save(format, settings.numbers);
    download(`sente.${format}`, text);
    app.tell(
      (language) => language.savedWithLosses,
      notes.length > 0 ? { details: notes } : { holds: () => false },
    );
  };
  const savePng = async () => download("sente.png", await svgToPng(game.save("svg", settings.numbers).text));
  const copy = async () => {
    link.current?.select();
    try {
      await navigator.clipboard.writeText(linkTo(game));
      app.tell((language) => language.copied);
    } catch {
      app.tell((language) => language.copyYourself);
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

function Offline({ app }: Props) {
  const { words, installation } = app;
  const { weights } = installation;
  return installation.available ? (
    <>
      <h3>{words.offline}</h3>
      <p class="muted" role="status">
        {words.offlineStates[weights]}
      </p>
      {weights !== "all" && (
        <Button disabled={weights === "loading"} onClick={() => installation.keepEveryRule()}>
          {words.keepEveryRule}
        </Button>
      )}
    </>
  ) : null;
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
      <EncodingSetting app={app} />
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
      <Offline app={app} />
      <h3>{words.keys}</h3>
      <dl class="keys">
        {words.keyHelp.map(([keys, effect]) => (
          <>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </>
        ))}
      </dl>
      <a href={urlOf("licences.txt")}>{words.licences}</a>
    </>
  );
}

const CONTENTS = {
  new: NewGame,
  games: Games,
  open: Open,
  rule: RuleQuestion,
  import: Import,
  save: Save,
  settings: Preferences,
};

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
          <Notices app={app} />
          <Content app={app} />
        </div>
      )}
    </dialog>
  );
}
