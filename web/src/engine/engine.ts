// The package's engine as the page uses it: one question at a time, with a state to draw.
// The answer to a withdrawn question never arrives, so it cannot be played.
import { type Loader, type Questions, type Rule, Engine as Searcher } from "sente-gomoku";

interface Job {
  stage: "loading" | "searching";
  withdrawal: AbortController;
}

interface Wishes<Update> {
  onUpdate?(update: Update): void;
  /** Holds a quick answer back, so that people can follow the moves. */
  leastMs?: number;
}

export class Engine {
  /** Why the latest question got no answer. */
  failure: { cause: string; loading: boolean } | null = null;
  private readonly searcher: Searcher;
  private job: Job | null = null;

  /** `onChange` is called when it has loaded, and when it fails. */
  constructor(
    loader: Loader,
    private readonly onChange: () => void,
  ) {
    this.searcher = new Searcher({}, loader);
  }

  get busy(): boolean {
    return this.job !== null;
  }

  get loading(): boolean {
    return this.job?.stage === "loading";
  }

  /** Loads the engine before it is needed. A failure is reported once it is. */
  async warmUp(rule: Rule): Promise<void> {
    await this.searcher.load(rule).catch(() => undefined);
  }

  /** Withdraws any earlier question. */
  ask<Name extends keyof Questions>(
    name: Name,
    request: Questions[Name]["request"],
    { onUpdate, leastMs = 0 }: Wishes<Questions[Name]["update"]> = {},
  ): Promise<Questions[Name]["reply"]> {
    this.stop();
    this.failure = null;
    const job: Job = { stage: "loading", withdrawal: new AbortController() };
    const earliest = performance.now() + leastMs;
    const onStart = () => {
      job.stage = "searching";
      this.onChange();
    };
    this.job = job;
    return new Promise((resolve) => {
      const deliver = (reply: Questions[Name]["reply"]) => {
        if (this.job === job) {
          this.job = null;
          resolve(reply);
        }
      };
      this.searcher.ask(name, request, { signal: job.withdrawal.signal, onStart, onProgress: onUpdate }).then(
        (reply) => setTimeout(deliver, earliest - performance.now(), reply),
        (error: Error) => this.job === job && this.fail(error.message),
      );
    });
  }

  stop(): void {
    const { job } = this;
    this.job = null;
    job?.withdrawal.abort();
  }

  /** Frees the worker's memory. The next question starts another. */
  close(): void {
    this.job = this.failure = null;
    this.searcher.close();
  }

  private fail(cause: string): void {
    const { loading } = this;
    this.close();
    this.failure = { cause, loading };
    this.onChange();
  }
}
