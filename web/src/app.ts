// The page's state: the open game, the engine, the settings, and the activity that puts them to use.
import type { Loader } from "sente-gomoku";
import { SenteError } from "sente-gomoku";
import type { Activity, Host, Remark, Sentence, Spotlight } from "./activities/activity";
import { Analyse } from "./activities/analyse";
import { BookReader, isForBook } from "./activities/book";
import { Play } from "./activities/play";
import { Reviewer } from "./activities/review";
import { Solve } from "./activities/solve";
import { Book } from "./book/book";
import type { Section } from "./book/messages";
import { Engine } from "./engine/engine";
import type { Game, Path } from "./engine/game";
import type { OpeningRule, Point, Rule } from "./engine/messages";
import { newMatch } from "./match";
import { Installation } from "./offline/installation";
import { Opener } from "./opener";
import type { Symmetry } from "./points";
import { Session } from "./session";
import { loadSettings, openingRuleOf, storeSettings, type Settings } from "./settings";
import { OPEN_ENTRY_KEY, type Tab } from "./storage/entry";
import { Library } from "./storage/library";
import { perTab } from "./storage/local";
import { foulText, LANGUAGES, stateText, type Words } from "./words";

export type Dialog = "new" | "games" | "open" | "save" | "settings" | "rule" | "import";

const KEPT_ANNOUNCEMENTS = 4;

export class App implements Host {
  settings = loadSettings();
  readonly library = new Library(() => this.stored());
  readonly installation = new Installation(() => this.redraw());
  readonly session: Session;
  readonly engine: Engine;
  readonly opener: Opener;
  readonly activities;
  dialog: Dialog | null = null;
  remark: Remark | null = null;
  /** For screen readers. */
  announcements: { id: number; text: string }[] = [];
  hovered: Spotlight | null = null;
  pinned: Spotlight | null = null;

  constructor(
    readonly game: Game,
    loader: Loader,
    readonly redraw: () => void,
  ) {
    this.session = new Session(game, this.library, newMatch(this.settings));
    this.engine = new Engine(loader, () => (this.engine.failure ? this.stop() : redraw()));
    this.opener = new Opener(this);
    const book = new BookReader(this, new Book(loader, redraw));
    // Proofs and reviews have engines of their own, so that they go on whatever else is done.
    this.activities = {
      play: new Play(this),
      analyse: new Analyse(this, book),
      solve: new Solve(this, new Engine(loader, redraw)),
      review: new Reviewer(this, new Engine(loader, redraw)),
      book,
    };
  }

  get words(): Words {
    return LANGUAGES[this.settings.language];
  }

  get activity(): Activity {
    return this.activities[this.session.tab];
  }

  /** The one that works for the tab in view. */
  get tabEngine(): Engine {
    return this.activity.engine ?? this.engine;
  }

  update(): void {
    this.hovered = this.pinned = null;
    this.activity.update?.();
    this.keep();
  }

  keep(): void {
    this.session.save();
    this.redraw();
  }

  set(changes: Partial<Settings>): void {
    Object.assign(this.settings, changes);
    storeSettings(changes);
    this.redraw();
  }

  switchTo(tab: Tab): void {
    if (tab !== this.session.tab) {
      this.engine.stop();
      this.engine.failure = null;
      this.session.tab = tab;
      this.activity.enter?.();
      this.update();
    }
  }

  /** For after the session has turned to another entry. */
  entered(): void {
    this.engine.stop();
    this.engine.failure = null;
    Object.values<Activity>(this.activities).forEach((activity) => activity.reset?.());
    perTab.set(OPEN_ENTRY_KEY, this.session.claim.id);
    this.remark = null;
    this.update();
    void this.engine.warmUp(this.game.view.position.rule);
  }

  newGame(choices: Partial<Settings> = {}): void {
    this.set(choices);
    const { rule, size, opening } = this.settings;
    this.game.start(rule, size);
    // A review doubts the first moves of a Renju game that does not say how they came about.
    if (opening !== "free" || rule === "renju") {
      this.game.setOpeningRule(openingRuleOf(this.settings));
    }
    this.session.begin(newMatch(this.settings), "play");
    this.entered();
  }

  study({ rule, width, height }: Section): void {
    this.game.start(rule, width, height);
    this.session.begin(newMatch(this.settings, { paused: true }), this.session.tab);
    this.entered();
  }

  /** Into the book or into My games. */
  async openFile(file: File): Promise<void> {
    if (isForBook(file)) {
      this.activities.book.choose(file);
    } else {
      await this.opener.openFile(file);
    }
  }

  /** For a page that is closing. False if something would be lost. */
  rescue(): boolean {
    const { library, activities } = this;
    return [library.rescue() || library.unsaved.length === 0, activities.book.book.rescue()].every(Boolean);
  }

  stop(): void {
    this.tabEngine.stop();
    this.activity.stopped?.();
    this.keep();
  }

  show(dialog: Dialog | null): void {
    this.dialog = dialog;
    this.redraw();
  }

  /** By default, a remark holds until the position, the tab or the dialog changes. */
  tell(text: Sentence, more: Partial<Remark> = {}): void {
    const situation = () => [this.game.view, this.session.tab, this.session.match.paused, this.dialog];
    const then = situation();
    const holds = () => situation().every((part, index) => part === then[index]);
    this.remark = { text, holds, ...more };
    this.redraw();
  }

  announce(text: string): void {
    const id = (this.announcements.at(-1)?.id ?? 0) + 1;
    this.announcements = [...this.announcements, { id, text }].slice(-KEPT_ANNOUNCEMENTS);
    this.redraw();
  }

  place(move: Point): boolean {
    const { game } = this;
    const { position, fouls, result } = game.view;
    const foul = position.side === "black" ? fouls.find(({ point }) => point === move) : undefined;
    if (position.stones.some(({ point }) => point === move)) {
      this.announce(this.words.occupied(move));
      return false;
    }
    if (result !== null || foul) {
      this.tell((words) => (foul ? foulText(words, foul) : words.gameOver));
      return false;
    }
    try {
      this.session.edit(() => game.play(move));
    } catch (error) {
      if (!(error instanceof SenteError)) {
        throw error;
      }
      this.tell((words) => words.cannotPlay(error.message), { failed: true });
      return false;
    }
    const { words } = this;
    this.announce(words.played(words.sides[position.side], move === "pass" ? words.pass : move));
    if (game.view.result !== null) {
      this.announce(stateText(words, game.view));
    }
    return true;
  }

  go(depth: number, path?: Path, game?: number): void {
    const { view } = this.game;
    if (path || Math.max(0, Math.min(depth, view.line.length)) !== view.depth) {
      this.game.go(depth, path, game);
      this.navigated();
    }
  }

  rewind(action: number): void {
    this.game.rewind(action);
    this.navigated();
  }

  /** To the next or the previous variation of the move. */
  sidestep(direction: 1 | -1): void {
    const { depth, line } = this.game.view;
    const step = line[depth - 1];
    if (depth > 0 && step.variations.some(({ choice }) => choice === step.choice + direction)) {
      this.go(depth, [...this.game.path.slice(0, depth - 1), step.choice + direction]);
    }
  }

  announcePosition(): void {
    const { words } = this;
    const { depth, line } = this.game.view;
    const step = line[depth - 1];
    this.announce(
      depth > 0 && step.move ? words.moveNumber(step.number, words.sides[step.side], step.move) : words.start,
    );
  }

  travel(way: "undo" | "redo"): void {
    if (way === "undo" ? this.session.canUndo : this.session.canRedo) {
      this.session[way]();
      this.navigated();
    }
  }

  deleteMove(): void {
    this.rearrange(() => this.game.delete());
    this.announce(this.words.deleted);
  }

  promote(): void {
    this.rearrange(() => this.game.promote());
  }

  /** The verdicts under another rule would be wrong. */
  setRule(rule: Rule): void {
    this.rearrange(() => {
      this.activities.review.discard();
      this.game.setRule(rule);
    });
  }

  setOpeningRule(rule: OpeningRule | null): void {
    this.rearrange(() => {
      this.activities.review.discard();
      this.game.setOpeningRule(rule);
    });
  }

  transform(symmetry: Symmetry): void {
    this.rearrange(() => this.activities.review.transform(symmetry));
  }

  private navigated(): void {
    this.announcePosition();
    this.activity.navigated?.();
    this.update();
  }

  private rearrange(change: () => void): void {
    this.session.edit(change);
    this.activities.solve.navigated();
    this.update();
  }

  private stored(): void {
    const { claim } = this.session;
    if (claim.forked) {
      claim.forked = false;
      perTab.set(OPEN_ENTRY_KEY, claim.id);
      this.tell((words) => words.forked, { holds: () => this.session.claim === claim });
    }
    this.redraw();
  }
}
