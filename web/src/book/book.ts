// The page's end of the book. Nothing is loaded before the first request.
// An edit that cannot be stored waits in memory, and is tried again at every request.
import type { Loader } from "sente-gomoku";
import { load } from "../offline/files";
import { newToken } from "../storage/entry";
import { local } from "../storage/local";
import type { Commands, Edit, ExportFormat, Failure, FromWorker, Place, Progress } from "./messages";

const RESCUE_KEY = "sente-board-book-unsaved-1-";

export class BookError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

type Reply<Name extends keyof Commands> = Promise<Commands[Name]["reply"]>;

export const keyOf = ({ position, moves }: Place) => JSON.stringify([position, moves]);

/** One edit that does what both would, one after the other. */
function join(earlier: Edit | undefined, later: Edit): Edit {
  if (earlier?.kind === "analysis" && later.kind === "analysis") {
    const [old, recent] = [earlier.lines[0], later.lines[0]];
    const rank = ({ win_in, loss_in, depth }: typeof old) => ((win_in ?? loss_in) ? Infinity : depth);
    return rank(old) > rank(recent) ? earlier : later;
  }
  return earlier && "was" in earlier && "was" in later ? { ...later, was: earlier.was } : later;
}

function add(edits: Map<string, Edit>, edit: Edit): void {
  const key = edit.kind + keyOf(edit);
  edits.set(key, join(edits.get(key), edit));
}

export class Book {
  /** Why the waiting edits could not be stored. */
  refusal: Failure | null = null;
  /** The browser stores no files, so the book is in memory. */
  volatile = false;
  progress: Progress | null = null;
  private waiting = new Map<string, Edit>();
  private sending: Edit[] = [];
  /** Those that a volatile book has taken. */
  private readonly held = new Map<string, Edit>();
  private readonly rescueKey = RESCUE_KEY + newToken();
  /** The keys of what closed pages have rescued, once this one has taken that over. */
  private recovered: string[] | null = null;
  private persistence: Promise<boolean> | undefined;
  private script: string | null = null;
  private worker: Worker | null = null;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly loader: Loader,
    private readonly onChange: () => void,
  ) {}

  /** It is stored at the next request. */
  edit(edit: Edit): void {
    this.recover();
    add(this.waiting, edit);
    // Else a browser that is short of space may delete the book.
    if (edit.kind !== "analysis") {
      this.persistence ??= navigator.storage?.persist().catch(() => false);
    }
  }

  view(place: Place): Reply<"view"> {
    return this.enqueue(() => this.ask("view", { ...place, unstored: [...this.waiting.values()] }));
  }

  import(request: Commands["import"]["request"], signal: AbortSignal): Reply<"import"> {
    return this.enqueue(() => this.ask("import", request, signal));
  }

  export(place: Place, format: ExportFormat, whole: boolean, signal: AbortSignal): Reply<"export"> {
    return this.enqueue(() =>
      this.ask("export", { ...place, format, whole, unstored: [...this.waiting.values()] }, signal),
    );
  }

  clear(): Promise<void> {
    return this.enqueue(async () => {
      await this.ask("clear", {});
      this.waiting.clear();
      this.held.clear();
      this.settle();
    });
  }

  /** For a page that is closing. False if its edits found no room. */
  rescue(): boolean {
    const edits = [...this.held.values(), ...this.sending, ...this.waiting.values()];
    if (edits.length === 0) {
      return true;
    }
    const kept = local.set(this.rescueKey, JSON.stringify(edits));
    if (kept) {
      this.recovered?.splice(0).forEach(local.remove);
    }
    return kept;
  }

  private recover(): void {
    if (!this.recovered) {
      this.recovered = local.keys().filter((key) => key.startsWith(RESCUE_KEY));
      const edits = this.recovered.flatMap((key) => (local.getJson(key) as Edit[] | null) ?? []);
      edits.forEach((edit) => add(this.waiting, edit));
    }
  }

  private settle(): void {
    this.refusal = null;
    if (this.held.size === 0) {
      [this.rescueKey, ...(this.recovered?.splice(0) ?? [])].forEach(local.remove);
    }
  }

  private enqueue<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(() => this.store()).then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async store(): Promise<void> {
    this.recover();
    const edits = (this.sending = [...this.waiting.values()]);
    if (edits.length === 0) {
      return;
    }
    this.waiting = new Map();
    try {
      await this.ask("edit", { edits });
      if (this.volatile) {
        edits.forEach((edit) => add(this.held, edit));
      }
      this.settle();
    } catch (error) {
      this.refusal = (error as BookError).failure;
      const later = [...this.waiting.values()];
      this.waiting = new Map();
      [...edits, ...later].forEach((edit) => add(this.waiting, edit));
    }
    this.sending = [];
    this.onChange();
  }

  /** Rejects with a BookError, or with the signal's reason. */
  private async ask<Name extends keyof Commands>(
    name: Name,
    request: Commands[Name]["request"],
    signal?: AbortSignal,
  ): Reply<Name> {
    const [code, worker] = await Promise.all([this.loader.code("book.wasm"), this.start()]).catch(
      (error: Error) => {
        throw new BookError({ cause: error.message, full: false });
      },
    );
    signal?.throwIfAborted();
    return new Promise<Commands[Name]["reply"]>((resolve, reject) => {
      // A busy worker reads no message. The journal undoes its work at the next request.
      const end = (reason: unknown) => {
        worker.onmessage = null;
        worker.terminate();
        this.worker = null;
        reject(reason);
      };
      if (signal) {
        signal.onabort = () => end(signal.reason);
      }
      worker.onerror = ({ message }) =>
        end(new BookError({ cause: message || "book-worker.js", full: false }));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) {
          this.progress = data.progress;
          this.onChange();
        } else if ("failure" in data) {
          reject(new BookError(data.failure));
        } else {
          this.volatile = data.volatile;
          resolve(data.reply as Commands[Name]["reply"]);
        }
      };
      worker.postMessage({ code, request: { ...request, do: name } });
    }).finally(() => {
      this.progress = null;
      if (signal) {
        signal.onabort = null;
      }
    });
  }

  // From memory, since it may have to be replaced after the site has moved on.
  private async start(): Promise<Worker> {
    this.script ??= URL.createObjectURL(
      new Blob([await (await load("book-worker.js")).text()], { type: "text/javascript" }),
    );
    return (this.worker ??= new Worker(this.script));
  }
}
