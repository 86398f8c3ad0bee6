// The frame: the header, the board with its bar, and the panels.
import { RULES } from "../engine/messages";
import { urlOf } from "../offline/files";
import { SYMMETRIES } from "../points";
import { TABS } from "../storage/entry";
import { deciderOf, stateText } from "../words";
import { AnalysePanel } from "./analyse-panel";
import { Board } from "./board";
import { BookPanel } from "./book-panel";
import { Button, Icon, Segments, Select, StoneIcon, type Props } from "./controls";
import { Dialogs } from "./dialogs";
import { Moves } from "./moves";
import { Notices } from "./notice";
import { OpeningCard } from "./opening";
import { PlayPanel } from "./play-panel";
import { ReviewPanel } from "./review-panel";
import { Rulings } from "./rulings";
import { SolvePanel } from "./solve-panel";

const PANELS = {
  play: PlayPanel,
  analyse: AnalysePanel,
  solve: SolvePanel,
  review: ReviewPanel,
  book: BookPanel,
};
const DIALOGS = ["new", "games", "open", "save", "settings"] as const;

function Header({ app }: Props) {
  const { words } = app;
  return (
    <header>
      <h1>
        <img src={urlOf("icon.svg")} alt="" width={28} height={28} />
        Sente
      </h1>
      <nav>
        <Segments
          label={words.activitiesLabel}
          value={app.session.tab}
          values={TABS}
          text={(activity) => words.activities[activity]}
          onChange={(activity) => app.switchTo(activity)}
        />
      </nav>
      <div class="actions">
        {DIALOGS.map((dialog) => (
          <Button label={words.dialogs[dialog]} onClick={() => app.show(dialog)}>
            <Icon name={dialog} />
            <span class="wide-only">{words.dialogs[dialog]}</span>
          </Button>
        ))}
      </div>
    </header>
  );
}

function BoardBar({ app }: Props) {
  const { words } = app;
  const { view } = app.game;
  const targets = { start: 0, back: view.depth - 1, forward: view.depth + 1, end: view.line.length };
  return (
    <div class="board-bar">
      <p class="state">
        {view.result !== "draw" && <StoneIcon side={view.result ?? deciderOf(view) ?? view.position.side} />}
        <span>{stateText(words, view)}</span>
      </p>
      {(["start", "back", "forward", "end"] as const).map((name, index) => (
        <Button
          label={words[name]}
          disabled={index < 2 ? view.depth === 0 : app.game.atEnd}
          onClick={() => app.go(targets[name])}
        >
          <Icon name={name} />
        </Button>
      ))}
    </div>
  );
}

function Tools({ app }: Props) {
  const { words, session } = app;
  return (
    <div class="tools">
      <Select
        label={words.rule}
        value={app.game.view.position.rule}
        values={RULES}
        text={(rule) => words.rules[rule]}
        onChange={(rule) => app.setRule(rule)}
      />
      {(["undo", "redo"] as const).map((way) => (
        <Button
          label={words[way]}
          disabled={way === "undo" ? !session.canUndo : !session.canRedo}
          onClick={() => app.travel(way)}
        >
          <Icon name={way} />
        </Button>
      ))}
      {(["rotate", "mirror"] as const).map((name) => (
        <Button
          label={words[name]}
          disabled={!app.game.view.opening.can_turn}
          onClick={() => app.transform(SYMMETRIES[name])}
        >
          <Icon name={name} />
        </Button>
      ))}
    </div>
  );
}

export function Page({ app }: Props) {
  const Panel = PANELS[app.session.tab];
  return (
    <>
      <Header app={app} />
      <main>
        <div class="table">
          <Board app={app} />
          <BoardBar app={app} />
        </div>
        <div class="panels">
          <Tools app={app} />
          {!app.dialog && <Notices app={app} />}
          <Panel app={app} />
          <Rulings app={app} />
          <OpeningCard app={app} />
          <Moves app={app} />
        </div>
        <div class="unseen" role="log" aria-live="polite">
          {app.announcements.map(({ id, text }) => (
            <p key={id}>{text}</p>
          ))}
        </div>
      </main>
      <Dialogs app={app} />
    </>
  );
}
