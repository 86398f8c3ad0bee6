// The page's end of the book. Nothing is loaded before the first request.
// An edit that cannot be stored waits in the backlog, and is tried again at every request.
import type { Loader } from "sente-gomoku";
import { load } from "../offline/files";
import { Backlog } from "./backlog";
import type { Commands, Edit, ExportFormat, Failure, FromWorker, Place, Progress } from "./messages";

export class BookError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

type Reply<Name extends keyof Commands> = Promise<Commands[Name]["reply"]>;

export class Book {
  /** Why the waiting edits could not be stored. */
  refusal: Failure | null = null;
  /** The browser stores no files, so the book is in memory. */
  volatile = false;
  progress: Progress | null = null;
  private opened: Backlog | undefined;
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
    this.backlog.add(edit);
    // Else a browser that is short of space may delete the book.
    if (edit.kind !== "analysis") {
      this.persistence ??= navigator.storage?.persist().catch(() => false);
    }
  }

  view(place: Place): Reply<"view"> {
    return this.enqueue(() => this.ask("view", { ...place, unstored: this.backlog.list() }));
  }

  import(request: Commands["import"]["request"], signal: AbortSignal): Reply<"import"> {
    return this.enqueue(() => this.ask("import", request, signal));
  }

  export(place: Place, format: ExportFormat, whole: boolean, signal: AbortSignal): Reply<"export"> {
    return this.enqueue(() =>
      this.ask("export", { ...place, format, whole, unstored: this.backlog.list() }, signal),
    );
  }

  clear(): Promise<void> {
    return this.enqueue(async () => {
      await this.ask("clear", {});
      this.backlog.clear();
      this.refusal = null;
    });
  }

  /** For a page that is closing. False if its edits found no room. */
  rescue(): boolean {
    return this.opened?.rescue() ?? true;
  }

  private get backlog(): Backlog {
    return (this.opened ??= new Backlog());
  }

  private enqueue<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(() => this.store()).then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async store(): Promise<void> {
    if (this.backlog.list().length === 0 && !this.refusal) {
      return;
    }
    try {
      await this.backlog.flush((edits) => this.ask("edit", { edits }).then(() => !this.volatile));
      this.refusal = null;
    } catch (error) {
      this.refusal = (error as BookError).failure;
    }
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
