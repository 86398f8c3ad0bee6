// My games, in IndexedDB. What cannot be stored yet waits in memory, and is tried again at every change.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { newClaim, newToken, type Claim, type Content, type Draft, type Entry } from "./entry";
import { local } from "./local";

const DATABASE = "sente-board";
const VERSION = 2;
const RESCUE_KEY = `${DATABASE}-unsaved-${VERSION}-`;

interface Schema extends DBSchema {
  games: { key: string; value: Entry; indexes: { opened: number } };
}

export interface Opened {
  claim: Claim;
  content: Content;
}

const workOf = ({ record, reviews, proofs }: Content) => JSON.stringify([record.sgf, reviews, proofs]);

const isOvertaken = (claim: Claim, stored: Entry) =>
  stored.revision !== claim.revision && !claim.writers.includes(stored.writer);

function entryOf({ claim, content, time }: Draft, changes: Partial<Entry> = {}): Entry {
  const writer = claim.writers[claim.writers.length - 1];
  return {
    ...content,
    id: claim.id,
    name: claim.name,
    changed: time,
    opened: time,
    revision: claim.revision + 1,
    writer,
    ...changes,
  };
}

/** What to store for a draft, if anything. No edit is ever put over one that its tab has not seen. */
function merge(draft: Draft, stored: Entry | undefined): Entry | null {
  if (!stored) {
    return draft.edited ? entryOf(draft) : null;
  }
  const { name, changed, revision, writer } = stored;
  if (workOf(stored) === workOf(draft.content)) {
    return entryOf(draft, { name, changed, revision, writer });
  }
  if (!isOvertaken(draft.claim, stored)) {
    return entryOf(draft, { name, revision: revision + 1 });
  }
  return draft.edited ? entryOf(draft, { name, id: newToken() }) : null;
}

export class Library {
  private database: Promise<IDBPDatabase<Schema>> | null = null;
  private readonly waiting = new Map<Claim, Draft>();
  private readonly refused = new Set<Claim>();
  private writing = Promise.resolve();

  /** `onChange` is called after each attempt to store. */
  constructor(private readonly onChange: () => void) {}

  /** The ids of the games that the browser has refused to store. */
  get unsaved(): string[] {
    return [...this.refused].map(({ id }) => id);
  }

  save(claim: Claim, content: Content, edited: boolean): Promise<void> {
    edited ||= this.waiting.get(claim)?.edited ?? false;
    this.waiting.set(claim, { claim, content, edited, time: Date.now() });
    return this.flush();
  }

  /** The entry with that id, or with none the one that was open last. */
  async open(id?: string): Promise<Opened | null> {
    const drafts = [...this.waiting.values()].filter(({ edited }) => edited).sort((a, b) => a.time - b.time);
    const draft = drafts.reverse().find(({ claim }) => id === undefined || claim.id === id);
    if (draft) {
      return draft;
    }
    await this.flush();
    const entry = await this.read(async (database) =>
      id === undefined
        ? (await database.transaction("games").store.index("opened").openCursor(null, "prev"))?.value
        : database.get("games", id),
    );
    return entry ? { claim: newClaim(entry), content: entry } : null;
  }

  /** The entry, if another tab has edited it and this one has nothing to store. */
  async overtaken(claim: Claim): Promise<Opened | null> {
    const entry = await this.read((database) => database.get("games", claim.id));
    const newer = entry && isOvertaken(claim, entry) && !this.waiting.get(claim)?.edited;
    return newer ? { claim: newClaim(entry), content: entry } : null;
  }

  /** The latest first. */
  async list(): Promise<Entry[]> {
    await this.flush();
    const stored = (await this.read((database) => database.getAll("games"))) ?? [];
    const drafts = [...this.waiting.values()].map((draft) => entryOf(draft));
    const entries = new Map([...stored, ...drafts].map((entry) => [entry.id, entry]));
    return [...entries.values()].sort((a, b) => b.changed - a.changed);
  }

  async rename(id: string, name: string): Promise<void> {
    this.claimsOn(id).forEach((claim) => (claim.name = name));
    const { store, done } = (await this.connect()).transaction("games", "readwrite");
    await Promise.all([store.get(id).then((entry) => entry && store.put({ ...entry, name })), done]);
  }

  /** Returns the entry as it was, for restore(). */
  async delete(id: string): Promise<Entry | undefined> {
    const entry = (await this.list()).find((candidate) => candidate.id === id);
    this.claimsOn(id).forEach((claim) => this.forget(claim));
    await this.read((database) => database.delete("games", id));
    await this.flush();
    return entry;
  }

  restore(entry: Entry): Promise<void> {
    const claim = newClaim(entry);
    this.waiting.set(claim, { claim, content: entry, edited: true, time: entry.changed });
    return this.flush();
  }

  /** For a page that is closing, and cannot wait for IndexedDB. False if something found no room. */
  rescue(): boolean {
    const keep = (draft: Draft) => local.set(RESCUE_KEY + draft.claim.writers[0], JSON.stringify(draft));
    return [...this.waiting.values()].map(keep).every(Boolean);
  }

  /** Takes over what closed pages have rescued. */
  recover(): void {
    for (const key of local.keys().filter((name) => name.startsWith(RESCUE_KEY))) {
      const draft = local.getJson(key) as Draft | null;
      if (draft?.claim?.writers) {
        draft.claim.writers.push(newToken());
        this.waiting.set(draft.claim, draft);
      }
    }
  }

  private claimsOn(id: string): Claim[] {
    return [...this.waiting.keys()].filter((claim) => claim.id === id);
  }

  private forget(claim: Claim): void {
    this.waiting.delete(claim);
    this.refused.delete(claim);
    local.remove(RESCUE_KEY + claim.writers[0]);
  }

  private flush(): Promise<void> {
    this.writing = this.writing.then(async () => {
      for (const claim of [...this.waiting.keys()]) {
        const draft = this.waiting.get(claim);
        const stored =
          draft &&
          (await this.write(draft).then(
            () => true,
            () => false,
          ));
        if (draft?.edited && !stored) {
          this.refused.add(claim);
        } else if (this.waiting.get(claim) === draft) {
          this.forget(claim);
        }
      }
      this.onChange();
    });
    return this.writing;
  }

  // One transaction looks and writes, so no other tab can come between.
  private async write(draft: Draft): Promise<void> {
    const { claim } = draft;
    const { store, done } = (await this.connect()).transaction("games", "readwrite");
    const put = async () => {
      const entry = merge(draft, await store.get(claim.id));
      return entry && store.put(entry);
    };
    const [id] = await Promise.all([put(), done]);
    if (id && id !== claim.id) {
      Object.assign(claim, { id, forked: true });
    }
  }

  // A browser may forbid IndexedDB altogether.
  private read<Value>(use: (database: IDBPDatabase<Schema>) => Promise<Value>): Promise<Value | undefined> {
    return this.connect()
      .then(use)
      .catch(() => undefined);
  }

  private async connect(): Promise<IDBPDatabase<Schema>> {
    const drop = () => (this.database = null);
    this.database ??= openDB<Schema>(DATABASE, VERSION, {
      upgrade: (database) =>
        database.createObjectStore("games", { keyPath: "id" }).createIndex("opened", "opened"),
      // A later version of the page waits for this one to let go.
      blocking: (_version, _wanted, event) => {
        (event.target as IDBDatabase).close();
        drop();
      },
      terminated: drop,
    });
    this.database.catch(drop);
    return this.database;
  }
}
