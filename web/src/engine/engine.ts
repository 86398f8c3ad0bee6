// The page's end of a worker. The answer to a withdrawn question never arrives, so it cannot be played.
import type { Loader } from "./loader";
import type { FromWorker, Questions, Rule, ToWorker } from "./messages";
import { CAN_SUSPEND } from "./module";

interface Job {
  id: number;
  stage: "loading" | "searching" | "answered";
  earliest: number;
  update(value: unknown): void;
  finish(value: unknown): void;
}

interface Wishes<Update> {
  onUpdate?(update: Update): void;
  /** Holds a quick answer back, so that people can follow the moves. */
  leastMs?: number;
}

export class Engine {
  /** Why the latest question got no answer. */
  failure: { cause: string; loading: boolean } | null = null;
  private worker: Worker | null = null;
  /** Those whose weights the worker has. */
  private readonly rules = new Set<Rule>();
  private job: Job | null = null;
  private lastId = 0;

  /** `onChange` is called when it has loaded, and when it fails. */
  constructor(
    private readonly loader: Loader,
    private readonly onChange: () => void,
  ) {}

  get busy(): boolean {
    return this.job !== null;
  }

  get loading(): boolean {
    return this.job?.stage === "loading";
  }

  /** Loads the engine before it is needed. A failure is reported once it is. */
  async warmUp(rule: Rule): Promise<void> {
    await this.load(rule).then(
      (parts) => this.connect(rule, parts),
      () => undefined,
    );
  }

  /** Withdraws any earlier question. */
  ask<Name extends keyof Questions>(
    name: Name,
    request: Questions[Name]["request"],
    wishes: Wishes<Questions[Name]["update"]> = {},
  ): Promise<Questions[Name]["reply"]> {
    this.stop();
    this.failure = null;
    return new Promise((resolve) => {
      const job: Job = {
        id: ++this.lastId,
        stage: "loading",
        earliest: performance.now() + (wishes.leastMs ?? 0),
        update: (value) => wishes.onUpdate?.(value as Questions[Name]["update"]),
        finish: (value) => resolve(value as Questions[Name]["reply"]),
      };
      this.job = job;
      this.send(job, request.position.rule, { do: name, ...request }).catch(
        (error: Error) => this.job === job && this.fail(error.message),
      );
    });
  }

  stop(): void {
    const searching = this.job?.stage === "searching";
    this.job = null;
    if (searching && CAN_SUSPEND) {
      this.post({ id: ++this.lastId });
    } else if (searching) {
      // This worker reads no message until its search is over.
      this.close();
    }
  }

  /** Frees the worker's memory. The next question starts another. */
  close(): void {
    this.worker?.terminate();
    this.worker = this.job = this.failure = null;
    this.rules.clear();
  }

  private load(rule: Rule) {
    return Promise.all([this.loader.workerUrl(), this.loader.code("engine.wasm"), this.loader.weights(rule)]);
  }

  private connect(rule: Rule, [url, code, weights]: Awaited<ReturnType<Engine["load"]>>): void {
    if (!this.worker) {
      this.worker = new Worker(url);
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
      this.worker.onerror = (event) => this.fail(event.message || "worker.js");
      this.post({ code, suspends: CAN_SUSPEND });
    }
    if (!this.rules.has(rule)) {
      this.rules.add(rule);
      this.post({ weights });
    }
  }

  private async send(job: Job, rule: Rule, request: object): Promise<void> {
    if (!this.rules.has(rule)) {
      const parts = await this.load(rule);
      if (this.job !== job) {
        return;
      }
      this.connect(rule, parts);
    }
    job.stage = "searching";
    this.post({ id: job.id, request });
    this.onChange();
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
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
      job.stage = "answered";
      setTimeout(() => {
        if (this.job === job) {
          this.job = null;
          job.finish(message.reply);
        }
      }, job.earliest - performance.now());
    }
  }

  private fail(cause: string): void {
    const { loading } = this;
    this.close();
    this.failure = { cause, loading };
    this.onChange();
  }
}
