// The edits that are on their way into the book: this page's, and those that closed pages have rescued.
import type { Line } from "../engine/messages";
import { newToken } from "../storage/entry";
import { local } from "../storage/local";
import { EDITS_AT_ONCE, type Edit, type Place, type TextEdit } from "./messages";

const RESCUE_KEY = "sente-board-book-unsaved-1-";

export const keyOf = ({ position, moves }: Place) => JSON.stringify([position, moves]);

/** Saves all of the edits or none. False if they last only as long as the page. */
type Save = (edits: Edit[]) => Promise<boolean>;

const rank = ({ win_in, loss_in, depth }: Line) => ((win_in ?? loss_in) ? Infinity : depth);

/** Only the last comment can be amended, since other moves may lead to the same position. */
function addComment(edits: Edit[], edit: TextEdit): void {
  const last = edits.filter((other): other is TextEdit => other.kind === "comment").pop();
  if (last?.text === edit.was && keyOf(last) === keyOf(edit)) {
    edits[edits.indexOf(last)] = { ...edit, was: last.was };
  } else {
    edits.push(edit);
  }
}

/** A position keeps its newest label, and its deepest analysis. */
function add(edits: Edit[], edit: Edit): void {
  if (edit.kind === "comment") {
    return addComment(edits, edit);
  }
  const key = keyOf(edit);
  const index = edits.findIndex((other) => other.kind === edit.kind && keyOf(other) === key);
  const [earlier] = index < 0 ? [] : edits.splice(index, 1);
  const isDeeper =
    earlier?.kind === "analysis" && edit.kind === "analysis" && rank(earlier.lines[0]) > rank(edit.lines[0]);
  edits.push(isDeeper ? earlier : edit);
}

const rescued = (key: string) => (local.getJson(key) as Edit[] | null) ?? [];

export class Backlog {
  /** What closed pages left stays under their keys, so that the first page to save it spares the others. */
  private readonly adopted = local
    .keys()
    .filter((key) => key.startsWith(RESCUE_KEY))
    .sort();
  /** Those of the keys whose edits this page has yet to save. */
  private readonly unsaved = [...this.adopted];
  /** It sorts after those, as this page's edits may build on theirs. */
  private readonly key = `${RESCUE_KEY}${Date.now()}-${newToken()}`;
  /** Those that were saved, but not for good. */
  private held: Edit[] = [];
  private sending: Edit[] = [];
  private waiting: Edit[] = [];

  add(edit: Edit): void {
    add(this.waiting, edit);
  }

  list(): Edit[] {
    return [...this.unsaved.flatMap(rescued), ...this.waiting];
  }

  /** After a failure, the edits that were not saved go on waiting. */
  async flush(save: Save): Promise<void> {
    for (; this.unsaved.length > 0; this.unsaved.shift()) {
      await this.flushRescued(this.unsaved[0], save);
    }
    [this.sending, this.waiting] = [this.waiting, []];
    try {
      while (this.sending.length > 0) {
        const lasts = await save(this.sending.slice(0, EDITS_AT_ONCE));
        this.sending.splice(0, EDITS_AT_ONCE).forEach((edit) => lasts || add(this.held, edit));
      }
    } finally {
      const left = [...this.sending, ...this.waiting];
      [this.sending, this.waiting] = [[], []];
      left.forEach((edit) => this.add(edit));
    }
    if (this.held.length === 0) {
      local.remove(this.key);
    }
  }

  clear(): void {
    [this.held, this.waiting] = [[], []];
    [this.key, ...this.adopted].forEach(local.remove);
  }

  /** For a page that is closing. False if its edits found no room. */
  rescue(): boolean {
    const edits = [...this.held, ...this.sending, ...this.waiting];
    return edits.length === 0 || local.set(this.key, JSON.stringify(edits));
  }

  private async flushRescued(key: string, save: Save): Promise<void> {
    for (const edits = rescued(key); edits.length > 0;) {
      const lasts = await save(edits.splice(0, EDITS_AT_ONCE));
      if (lasts && edits.length > 0) {
        local.set(key, JSON.stringify(edits));
      } else if (lasts) {
        local.remove(key);
      }
    }
  }
}
