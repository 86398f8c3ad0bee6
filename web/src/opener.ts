// The ways into a game: the start of the page, My games, a file and a link. None replaces an entry.
import { SenteError } from "sente-gomoku";
import type { Host, Sentence } from "./activities/activity";
import type { Reading } from "./engine/game";
import type { Rule } from "./engine/messages";
import { openLink } from "./link";
import { newMatch } from "./match";
import { loadSettings } from "./settings";
import { OPEN_ENTRY_KEY, type Tab } from "./storage/entry";
import type { Library, Opened } from "./storage/library";
import { perTab } from "./storage/local";
import { migrate } from "./storage/migration";
import type { Words } from "./words";

// The page waits while a record is read, and every edit stores it anew.
const MAX_FILE_MIB = 1;

interface Page extends Host {
  library: Library;
  /** For after the session has turned to another entry. */
  entered(): void;
  newGame(): void;
  show(dialog: "rule" | null): void;
}

type Failure = (words: Words, cause: string) => string;

// A reload should bring back the game as it then is, not the link.
function takeFragment(): string {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

export class Opener {
  /** A record that waits to be told its rule. `name` is empty for a text. */
  waiting: { name: string; bytes: Uint8Array } | null = null;
  /** Its own words for the rule, if it has any. */
  unknownRule = "";

  constructor(private readonly page: Page) {}

  /** A reload brings back the tab's own game, and a new tab the one that was open last. */
  async start(): Promise<void> {
    const { library, game, settings } = this.page;
    library.recover();
    const unread = await migrate(game, library);
    Object.assign(settings, loadSettings());
    // A link comes first, so that no engine loads for the game before it.
    const fragment = takeFragment();
    const failure = fragment ? this.openFragment(fragment) : null;
    if (failure || !fragment) {
      const own = perTab.get(OPEN_ENTRY_KEY);
      const opened = await library.open(own ?? undefined);
      if (opened) {
        this.resume(opened, own !== null);
      } else {
        this.page.newGame();
      }
    }
    this.fail(unread === null ? failure : (words) => words.cannotRestore(unread));
  }

  async openEntry(id: string): Promise<void> {
    const opened = id === this.page.session.claim.id ? null : await this.page.library.open(id);
    this.page.show(null);
    if (opened) {
      this.resume(opened, false);
    }
  }

  /** Shows what another tab has made of the game meanwhile. */
  async catchUp(): Promise<void> {
    const { library, session } = this.page;
    const { claim, tab } = session;
    const opened = await library.overtaken(claim);
    if (opened && session.claim === claim) {
      this.resume({ ...opened, content: { ...opened.content, tab } }, false);
    }
  }

  async openFile(file: File): Promise<void> {
    try {
      if (file.size > MAX_FILE_MIB << 20) {
        throw new Error(this.page.words.tooLarge(MAX_FILE_MIB));
      }
      this.waiting = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch (error) {
      this.fail((words) => words.cannotOpen(file.name || words.pastedText, (error as Error).message));
      return;
    }
    this.openWaiting();
  }

  /** `rule` and `size` are for a record that states none. */
  openWaiting(rule?: Rule, size?: number): void {
    if (this.waiting) {
      const { game, session, settings } = this.page;
      const { name, bytes } = this.waiting;
      const failure = this.begin(
        () => game.open(name, bytes, { rule, size, encoding: name && settings.encoding }),
        (words, cause) => words.cannotOpen(name || words.pastedText, cause),
        session.tab === "play" ? "review" : session.tab,
        name.replace(/\.\w+$/, ""),
      );
      this.fail(failure);
    }
  }

  /** Takes a record or a link. */
  openText(text: string): void {
    const fragment = /^https?:\/\/\S*?#(\S+)$/.exec(text.trim())?.[1];
    if (fragment) {
      this.fail(this.openFragment(fragment));
    } else {
      void this.openFile(new File([text], ""));
    }
  }

  followLink(): void {
    const fragment = takeFragment();
    if (fragment) {
      this.fail(this.openFragment(fragment));
    }
  }

  private openFragment(fragment: string): Sentence | null {
    const { game, words: language } = this.page;
    return this.begin(
      () => openLink(game, fragment, language),
      (words, cause) => words.badLink(cause),
      "analyse",
    );
  }

  /** Returns why the record is refused, if it is. */
  private begin(open: () => Reading, failure: Failure, tab: Tab, name = ""): Sentence | null {
    const { page } = this;
    let reading;
    try {
      reading = open();
    } catch (error) {
      if (!(error instanceof SenteError)) {
        throw error;
      }
      return (words) => failure(words, error.message);
    }
    if (reading.unknown_rule !== null) {
      this.unknownRule = reading.unknown_rule;
      page.show("rule");
      return null;
    }
    this.waiting = null;
    page.session.begin(newMatch(page.settings, { own: false, paused: true }), tab, name);
    page.show(null);
    page.entered();
    page.announcePosition();
    if (reading.notes.length > 0) {
      const { claim } = page.session;
      const { rule } = page.game.view.position;
      const holds = () => page.session.claim === claim && page.game.view.position.rule === rule;
      page.tell((words) => words.openedWithNotes, { details: reading.notes, holds });
    }
    return null;
  }

  // Unless the game is the tab's own, the engine waits: another tab may be playing it.
  private resume(opened: Opened, own: boolean): void {
    const { page } = this;
    try {
      page.session.resume(opened);
    } catch (error) {
      page.newGame();
      this.fail((words) => words.cannotRestore((error as Error).message));
      return;
    }
    page.session.match.paused ||= !own;
    page.entered();
  }

  private fail(text: Sentence | null): void {
    if (text) {
      this.page.tell(text, { failed: true });
    }
  }
}
