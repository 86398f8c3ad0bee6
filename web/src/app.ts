// The page's state: the record, the engine, the settings, and the activity that puts them to use.
import type { Activity, Spotlight } from "./activities/activity";
import { Analyse } from "./activities/analyse";
import { Play } from "./activities/play";
import { Reviewer } from "./activities/review";
import { Solve } from "./activities/solve";
import { Engine } from "./engine";
import type { Game, Path } from "./game";
import { openLink } from "./link";
import type { Point } from "./messages";
import { Refusal } from "./module";
import { settingsFrom, type Settings } from "./settings";
import * as storage from "./storage";
import { foulText, LANGUAGES, stateText, type Words } from "./words";

export interface Notice {
  text: string;
  details?: string[];
  failed?: boolean;
  /** Brings back what was there before. */
  restore?: () => void;
}

export type Dialog = "new" | "open" | "save" | "settings";

// The page waits while a record is read, and the record must fit the browser's storage.
const MAX_FILE_MIB = 1;
const SAVE_DELAY_MS = 300;
const KEPT_ANNOUNCEMENTS = 4;

export class App {
  readonly engine = new Engine((cause) => this.engineFailed(cause));
  readonly activities = {
    play: new Play(this),
    analyse: new Analyse(this),
    solve: new Solve(this),
    review: new Reviewer(this),
  };
  settings = settingsFrom();
  dialog: Dialog | null = null;
  notice: Notice | null = null;
  /** For screen readers. */
  announcements: { id: number; text: string }[] = [];
  hovered: Spotlight | null = null;
  pinned: Spotlight | null = null;
  private saveTimer: number | undefined;
  private saveFailed = false;

  constructor(
    readonly game: Game,
    readonly redraw: () => void,
  ) {}

  get words(): Words {
    return LANGUAGES[this.settings.language];
  }

  get activity(): Activity {
    return this.activities[this.settings.activity];
  }

  start(): void {
    try {
      const saved = storage.load();
      if (saved) {
        this.restore(saved);
      }
    } catch (error) {
      storage.setAside();
      this.notice = { text: this.words.cannotRestore((error as Error).message), failed: true };
    }
    this.update();
    this.followLink();
    this.engine.warmUp();
  }

  /** For after any change of the position: whatever the engine was doing is out of date. */
  update(): void {
    this.hovered = this.pinned = null;
    this.activity.update();
    this.keep();
  }

  /** For after a change that leaves the engine's work valid. */
  keep(): void {
    this.saveTimer ??= window.setTimeout(() => this.flush(), SAVE_DELAY_MS);
    this.redraw();
  }

  /** Saves what has changed. */
  flush(): void {
    if (this.saveTimer === undefined) {
      return;
    }
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const failed = !storage.save(this.snapshot());
    if (failed && !this.saveFailed) {
      this.tell({ text: this.words.cannotKeep, failed });
    }
    this.saveFailed = failed;
  }

  set(changes: Partial<Settings>): void {
    Object.assign(this.settings, changes);
    this.keep();
  }

  switchTo(activity: Settings["activity"]): void {
    if (activity !== this.settings.activity) {
      this.stop();
      this.settings.activity = activity;
      this.activity.enter?.();
      this.update();
    }
  }

  stop(): void {
    this.engine.stop();
    this.activity.stopped?.();
    this.keep();
  }

  show(dialog: Dialog | null): void {
    this.dialog = dialog;
    this.notice = null;
    this.redraw();
  }

  tell(notice: Notice | null): void {
    this.notice = notice;
    this.redraw();
  }

  announce(text: string): void {
    const id = (this.announcements.at(-1)?.id ?? 0) + 1;
    this.announcements = [...this.announcements, { id, text }].slice(-KEPT_ANNOUNCEMENTS);
    this.redraw();
  }

  /** Plays for the side to move, or says why not. The caller calls update(). */
  place(move: Point): boolean {
    const { words, game } = this;
    const { position, fouls, result } = game.view;
    const foul = position.side === "black" ? fouls.find(({ point }) => point === move) : undefined;
    if (position.stones.some(({ point }) => point === move)) {
      this.announce(words.occupied(move));
      return false;
    }
    if (result !== null || foul) {
      this.tell({ text: foul && result === null ? foulText(words, foul) : words.gameOver });
      return false;
    }
    if (!this.attempt(words.cannotPlay, () => game.play(move))) {
      return false;
    }
    this.notice = null;
    this.announce(words.played(words.sides[position.side], move === "pass" ? words.pass : move));
    if (game.view.result !== null) {
      this.announce(stateText(words, game.view));
    }
    return true;
  }

  go(depth: number, path?: Path, game?: number): void {
    const { view } = this.game;
    if (!path && Math.max(0, Math.min(depth, view.line.length)) === view.depth) {
      return;
    }
    this.game.go(depth, path, game);
    this.announcePosition();
    this.activity.navigated?.();
    this.update();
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

  deleteMove(): void {
    const restore = this.restorer();
    this.game.delete();
    this.notice = { text: this.words.deleted, restore };
    this.activity.navigated?.();
    this.update();
  }

  async openFile(file: File): Promise<void> {
    const failure = (cause: string) => this.words.cannotOpen(file.name, cause);
    if (file.size > MAX_FILE_MIB << 20) {
      this.fail(failure(this.words.tooLarge(MAX_FILE_MIB)));
      return;
    }
    const bytes = await file.arrayBuffer().catch((error: Error) => this.fail(failure(error.message)));
    if (bytes) {
      this.replaceRecord(failure, () => this.game.open(file.name, new Uint8Array(bytes)));
    }
  }

  /** Takes a record or a link. */
  openText(text: string): void {
    const fragment = /^https?:\/\/\S*?#(\S+)$/.exec(text.trim())?.[1];
    if (fragment) {
      this.openFragment(fragment);
    } else {
      void this.openFile(new File([text], this.words.pastedText));
    }
  }

  followLink(): void {
    const fragment = location.hash.slice(1);
    if (fragment) {
      // A reload should bring back the game as it then is, not the link.
      history.replaceState(null, "", location.pathname + location.search);
      this.openFragment(fragment);
    }
  }

  private openFragment(fragment: string): void {
    this.replaceRecord(this.words.badLink, () => openLink(this.game, fragment, this.words), "analyse");
  }

  private replaceRecord(
    failure: (cause: string) => string,
    open: () => string[],
    activity?: "analyse",
  ): void {
    const restore = this.restorer();
    this.attempt(failure, () => {
      const details = open();
      this.stop();
      this.activities.play.abandon();
      const current = this.settings.activity;
      this.settings.activity = activity ?? (current === "play" ? "review" : current);
      this.dialog = null;
      const text = restore ? this.words.opened : this.words.openedWithNotes;
      this.notice = restore || details.length > 0 ? { text, details, restore } : null;
      this.activity.enter?.();
      this.announcePosition();
      this.update();
    });
  }

  /** A way back to the present state. Undefined if there is nothing to lose. */
  restorer(): (() => void) | undefined {
    const { line, position, games } = this.game.view;
    if (line.length === 0 && position.stones.length === 0 && games === 1) {
      return undefined;
    }
    const saved = this.snapshot();
    return () => {
      this.stop();
      this.restore(saved);
      this.notice = null;
      this.activity.enter?.();
      this.update();
    };
  }

  private attempt(failure: (cause: string) => string, action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      this.fail(failure(error.message));
      return false;
    }
  }

  private fail(text: string): void {
    this.tell({ text, failed: true });
  }

  private engineFailed(cause: string): void {
    this.stop();
    this.fail(this.words.engineFailed(cause));
  }

  private snapshot(): storage.Saved {
    return structuredClone({
      settings: this.settings,
      record: this.game.snapshot(),
      match: this.activities.play.match,
    });
  }

  private restore(saved: storage.Saved): void {
    this.settings = settingsFrom(saved.settings);
    this.game.restore(saved.record);
    this.activities.play.resumeMatch(saved.match);
  }
}
