// The page's end of the worker. The answer to a withdrawn question never arrives, so it cannot be played.
import type { FromWorker, Questions, ToWorker } from "./messages";
import { CAN_SUSPEND, compile } from "./module";

interface Job {
  id: number;
  earliest: number;
  answered: boolean;
  update(value: unknown): void;
  finish(value: unknown): void;
}

interface Wishes<Update> {
  onUpdate?(update: Update): void;
  /** Holds a quick answer back, so that people can follow the moves. */
  leastMs?: number;
}

export class Engine {
  private code: Promise<WebAssembly.Module> | null = null;
  private worker: Promise<Worker> | null = null;
  private job: Job | null = null;
  private lastId = 0;

  constructor(private readonly onFailure: (cause: string) => void) {}

  get busy(): boolean {
    return this.job !== null;
  }

  /** Loads the engine before it is needed. A failure is reported once it is. */
  warmUp(): void {
    this.connect().catch(() => this.discardWorker());
  }

  /** Withdraws any earlier question. */
  ask<Name extends keyof Questions>(
    name: Name,
    request: Questions[Name]["request"],
    wishes: Wishes<Questions[Name]["update"]> = {},
  ): Promise<Questions[Name]["reply"]> {
    this.stop();
    return new Promise((resolve) => {
      const id = ++this.lastId;
      this.job = {
        id,
        earliest: performance.now() + (wishes.leastMs ?? 0),
        answered: false,
        update: (value) => wishes.onUpdate?.(value as Questions[Name]["update"]),
        finish: (value) => resolve(value as Questions[Name]["reply"]),
      };
      this.send({ id, request: { do: name, ...request } });
    });
  }

  stop(): void {
    const searching = this.job && !this.job.answered;
    this.job = null;
    if (searching && CAN_SUSPEND) {
      this.send({ id: ++this.lastId });
    } else if (searching) {
      // This worker reads no message until its search is over.
      this.discardWorker();
    }
  }

  private send(message: ToWorker & { id: number }): void {
    this.connect().then(
      (worker) => worker.postMessage(message),
      (error: Error) => this.job?.id === message.id && this.fail(error.message),
    );
  }

  private connect(): Promise<Worker> {
    this.code ??= compile("engine.wasm").catch((error: unknown) => {
      this.code = null;
      throw error;
    });
    this.worker ??= this.code.then((code) => {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
      worker.onerror = (event) => this.fail(event.message || "worker.js");
      worker.postMessage({ code } satisfies ToWorker);
      return worker;
    });
    return this.worker;
  }

  private discardWorker(): void {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = null;
  }

  private receive(message: FromWorker): void {
    const job = this.job;
    if (job?.id !== message.id) {
      return;
    }
    if ("update" in message) {
      job.update(message.update);
    } else if ("error" in message) {
      this.fail(message.error);
    } else if ("reply" in message) {
      job.answered = true;
      setTimeout(() => {
        if (this.job === job) {
          this.job = null;
          job.finish(message.reply);
        }
      }, job.earliest - performance.now());
    }
  }

  private fail(cause: string): void {
    this.job = null;
    this.discardWorker();
    this.onFailure(cause);
  }
}
