// What the book knows of the position, the user's texts for it, and the book's files.
import { keyOf } from "../book/backlog";
import { type Book, BookError } from "../book/book";
import type { BookMove, BookView, ExportFormat, Failure, Place, Section, TextEdit } from "../book/messages";
import { download } from "../download";
import type { Line, Point, Rule, Side } from "../engine/messages";
import { failureText, percent } from "../words";
import type { Activity, Host, Overlay, Remark, Tone } from "./activity";

// An analysis changes many times a second.
const STORE_INTERVAL_MS = 2000;
const SIGNS = { triangle: "△", square: "□", circle: "○", cross: "×" };

interface Page extends Host {
  readonly dialog: string | null;
  remark: Remark | null;
  show(dialog: "import" | null): void;
  switchTo(tab: "book"): void;
  /** Starts an empty game in this tab. */
  study(section: Section): void;
}

export const isLibrary = (file: File) => /\.lib$/i.test(file.name);

/** Whether it is for the book rather than for My games. */
export const isForBook = (file: File) => /\.(lib|db|book)$/i.test(file.name);

export function isSection(a: Section, b: Section): boolean {
  return a.rule === b.rule && a.width === b.width && a.height === b.height;
}

function badgeText(move: BookMove): string {
  const outcome = move.proven ?? move.claimed;
  if (move.label || !outcome) {
    return move.label ?? (move.win_rate === undefined ? "" : `${percent(move.win_rate)}`);
  }
  return outcome[0].toUpperCase() + (move.proven ? (move.win_in ?? move.loss_in ?? "") : "?");
}

function toneOf({ move, proven, claimed }: BookMove, best: Point | null): Tone {
  const outcome = proven ?? claimed;
  return outcome === "loss" ? "bad" : outcome === "win" || move === best ? "best" : "good";
}

export class BookReader implements Activity {
  /** Why the position could not be looked up. */
  failure: Failure | null = null;
  /** A file that waits for its rule and encoding, or is being added. */
  chosen: File | null = null;
  job: { kind: "import" | "export"; name: string; stopping: AbortController } | null = null;
  /** The rules and sizes that the book has, once it has been read. */
  sections: Section[] | null = null;
  private seen: { key: string; view: BookView } | null = null;
  /** What has been typed here, which is ahead of the book. */
  private drafts: { comment?: string; label?: string } = {};
  private looking = false;
  private stale = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: Page,
    readonly book: Book,
  ) {}

  /** Null until the book has answered for the position shown. */
  get view(): BookView | null {
    return this.seen?.key === keyOf(this.place) ? this.seen.view : null;
  }

  /** Each with its mirror images. */
  get moves(): (BookMove & { mirrors: Point[] })[] {
    const { moves = [] } = this.view?.entry ?? {};
    return moves
      .filter(({ mirror_of }) => mirror_of === null)
      .map((first) => ({
        ...first,
        mirrors: moves.filter(({ mirror_of }) => mirror_of === first.move).map(({ move }) => move),
      }));
  }

  private get place(): Place {
    const { position, moves } = this.host.game.movePath(false);
    return { position, moves };
  }

  text(kind: TextEdit["kind"]): string {
    const { view } = this;
    return this.drafts[kind] ?? (kind === "comment" ? view?.entry.comment : view?.label) ?? "";
  }

  write(kind: TextEdit["kind"], typed: string): void {
    // A text in C has no zero, and UTF-8 no lone surrogate.
    const text = new TextDecoder().decode(new TextEncoder().encode(typed.replaceAll("\0", "")));
    this.book.edit({ ...this.place, kind, was: this.text(kind), text });
    this.drafts[kind] = text;
    void this.look();
  }

  /** For the position shown. */
  keepAnalysis(lines: Line[], weights: string): void {
    if (lines.length > 0) {
      this.book.edit({ ...this.place, kind: "analysis", lines, weights });
      this.timer ??= setTimeout(() => void this.look(), STORE_INTERVAL_MS);
    }
  }

  enter(): void {
    this.host.set({ keepsAnalysis: this.host.settings.keepsAnalysis ?? true });
  }

  update(): void {
    this.seen = null;
    this.drafts = {};
    void this.look();
  }

  click(point: Point): void {
    if (this.host.place(point)) {
      this.host.update();
    }
  }

  overlay(): Overlay {
    const { best = null, marks = [], moves = [] } = this.view?.entry ?? {};
    return {
      badges: this.moves.map((move) => ({
        point: move.move,
        text: badgeText(move),
        tone: toneOf(move, best),
        mirrors: move.mirrors,
      })),
      marks: marks
        .filter(({ point }) => !moves.some(({ move }) => move === point))
        .map(({ point, shape, text }) => ({ point, text: shape === "label" ? (text ?? "") : SIGNS[shape] })),
    };
  }

  stoneInHand(): Side {
    return this.host.game.view.position.side;
  }

  choose(file: File): void {
    const { host } = this;
    this.chosen = file;
    host.switchTo("book");
    host.show("import");
  }

  /** `rule` and `encoding` are for a file that states none. */
  async import(file: File, rule: Rule, encoding: string): Promise<void> {
    const { host } = this;
    const request = { file, rule, library: isLibrary(file), encoding: encoding === "utf-8" ? "" : encoding };
    const added = await this.run("import", file.name, (signal) => this.book.import(request, signal));
    if (added?.undecoded) {
      this.choose(file);
      host.tell((words) => words.needsEncoding(file.name), { failed: true });
    } else if (added) {
      if (host.dialog === "import" && this.chosen === file) {
        host.show(null);
      }
      await this.turnToContent();
      const { claim } = host.session;
      host.tell((words) => words.imported(file.name, added.new_positions, added.new_games), {
        details: added.notes,
        ...(added.notes.length > 0 && { holds: () => host.session.claim === claim }),
      });
    }
    this.update();
  }

  /** A library or an SGF tree holds one rule and size: those of the open game. */
  async export(format: ExportFormat, fromHere: boolean): Promise<void> {
    const { place } = this;
    const start = { position: { ...place.position, side: "black" as const, stones: [] }, moves: [] };
    const name = `sente.${format}`;
    const exported = await this.run("export", name, (signal) =>
      this.book.export(fromHere ? place : start, format, format === "db" && !fromHere, signal),
    );
    if (exported) {
      download(name, exported.content);
      this.host.tell(
        (words) => words.exportedWithLosses,
        exported.notes.length > 0 ? { details: exported.notes } : { holds: () => false },
      );
    }
  }

  async clear(): Promise<void> {
    await this.book.clear().catch(({ failure }: BookError) => {
      this.host.tell((words) => words.cannotChange(failureText(words, failure)), { failed: true });
    });
    this.update();
  }

  /** Stores what waits, and reads the position shown. Calls that come meanwhile make one more round. */
  private async look(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.stale = true;
    while (this.stale && !this.looking) {
      const { place } = this;
      this.stale = false;
      this.looking = true;
      try {
        const view = await this.book.view(place);
        // The book may have changed since it was asked.
        this.seen = this.stale ? this.seen : { key: keyOf(place), view };
        this.sections = view.sections;
        this.failure = null;
      } catch (error) {
        this.failure = (error as BookError).failure;
      }
      this.looking = false;
      this.host.redraw();
    }
  }

  // An empty board under another rule would show nothing of the file.
  private async turnToContent(): Promise<void> {
    const { host } = this;
    const { sections } = await this.book.view(this.place).catch(() => ({ sections: [] }));
    const fits = sections.some((section) => isSection(section, host.game.view.position));
    if (!fits && sections.length === 1 && host.game.isBlank && host.session.tab === "book") {
      host.study(sections[0]);
    }
  }

  private async run<Value>(
    kind: "import" | "export",
    name: string,
    work: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value | null> {
    const { host } = this;
    const job = (this.job = { kind, name, stopping: new AbortController() });
    host.remark = null;
    host.redraw();
    try {
      return await work(job.stopping.signal);
    } catch (error) {
      if (error instanceof BookError) {
        const { failure } = error;
        host.tell((words) => words.bookJobFailed[kind](name, failureText(words, failure)), { failed: true });
      } else if (!job.stopping.signal.aborted) {
        throw error;
      }
      return null;
    } finally {
      this.job = null;
      host.redraw();
    }
  }
}
