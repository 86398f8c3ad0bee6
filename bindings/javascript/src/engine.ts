// The engine, which thinks in a worker.
import { startThread } from "#platform";
import type { Game } from "./game";
import { DEFAULT_LOADER, type Loader } from "./loader";
import {
  type Action,
  type FromWorker,
  type Options,
  type ProofKind,
  type Questions,
  RULES,
  type Rule,
} from "./messages";
import { CAN_SUSPEND, SenteError } from "./module";
import type { Opening } from "./opening";
import type { Thread } from "./thread";

export interface Control<Update = never> {
  /** Ends the question, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Called when its turn has come and the engine has loaded. */
  onStart?(): void;
  onProgress?(update: Update): void;
}

/** With no limit here or in the options, a question takes 5 seconds. */
export interface Limits {
  /** May be Infinity. */
  ms?: number;
  nodes?: number;
  depth?: number;
}

type Reply<Name extends keyof Questions> = Promise<Questions[Name]["reply"]>;

interface Job {
  /** 0 until the worker has it. */
  id: number;
  rule: Rule;
  request: object;
  control: Control<unknown>;
  resolve(reply: unknown): void;
  reject(reason: unknown): void;
}

const FOREVER_MS = 2 ** 31 - 1;

/** Questions are answered in the order of asking. Several engines think at the same time. */
export class Engine {
  private thread: Thread | null = null;
  /** Those whose weights the worker has. */
  private readonly rules = new Set<Rule>();
  /** The first is in progress. */
  private jobs: Job[] = [];
  private lastId = 0;

  /** The options are those of `pbrain-sente --help`, such as `level`. They may change between questions. */
  constructor(
    public options: Options = {},
    private readonly loader: Loader = DEFAULT_LOADER,
  ) {}

  /** The move to play. */
  async search(game: Game, wishes: Limits & Control = {}): Reply<"move"> {
    return this.ask("move", question(game, wishes), wishes);
  }

  /** Up to 32 moves, the best first. */
  async analyse(
    game: Game,
    wishes: Limits & Control<Questions["analyse"]["update"]> & { lines?: number } = {},
  ): Reply<"analyse"> {
    return this.ask("analyse", { ...question(game, wishes), lines: wishes.lines ?? 3 }, wishes);
  }

  /** With no search. */
  async evaluate(game: Game, control: Control = {}): Reply<"evaluate"> {
    return this.ask("evaluate", { position: game.position }, control);
  }

  /** Looks for a forced win of at most `depth` plies for the side to move. */
  async solve(
    game: Game,
    wishes: Limits & Control & { kind?: ProofKind; proof?: boolean } = {},
  ): Reply<"solve"> {
    const { kind = "VCT", proof = true, depth } = wishes;
    return this.ask("solve", { ...question(game, wishes), kind, proof, plies: depth }, wishes);
  }

  /** What the player to act should do: one action, or all the offers, or a whole turn of Swap or Swap2. */
  async decide(opening: Opening, wishes: Limits & Control = {}): Promise<Action[]> {
    const { decisions } = opening;
    const request = { ...question(opening.game(), wishes), opening: decisions };
    return (await this.ask("decide", request, wishes)).actions.slice(decisions.actions.length);
  }

  /** The options of the step that is due. */
  async advise(opening: Opening, wishes: Limits & Control = {}): Reply<"advise"> {
    return this.ask("advise", { ...question(opening.game(), wishes), opening: opening.decisions }, wishes);
  }

  /** Any question, about a position that is plain data. Its options come on top of the engine's. */
  async ask<Name extends keyof Questions>(
    name: Name,
    request: Questions[Name]["request"],
    control: Control<Questions[Name]["update"]> = {},
  ): Reply<Name> {
    const whole = { ...request, do: name, options: { ...this.options, ...request.options } };
    return this.enqueue(checked(request.position.rule), structuredClone(whole), control) as Reply<Name>;
  }

  /** Forgets earlier searches. */
  async clear(): Promise<void> {
    if (this.thread || this.jobs.length > 0) {
      await this.enqueue(this.jobs.at(-1)?.rule ?? [...this.rules][0], { do: "clear" }, {});
    }
  }

  /** Starts the worker, and gives it a rule's weights. The first question under that rule does so too. */
  async load(rule: Rule): Promise<void> {
    (await this.fetch(checked(rule)))();
  }

  /** Rejects the open questions, and frees the worker's memory. A later question starts another. */
  close(): void {
    this.dropThread();
    for (const job of this.jobs.splice(0)) {
      job.reject(new DOMException("The engine was closed", "AbortError"));
    }
  }

  /** Resolves to the step that hands the files over. */
  private async fetch(rule: Rule): Promise<() => void> {
    const { loader } = this;
    const [script, code, weights] = await Promise.all([
      loader.workerScript(),
      loader.code("engine.wasm"),
      loader.weights(rule),
    ]);
    return () => {
      if (!this.thread) {
        this.thread = startThread(script, {
          message: (message) => this.receive(message),
          error: (error) => this.crash(error),
        });
        this.thread.post({ code, suspends: CAN_SUSPEND });
      }
      if (!this.rules.has(rule)) {
        this.rules.add(rule);
        this.thread.post({ weights });
      }
    };
  }

  private enqueue(rule: Rule, request: object, control: Control<unknown>): Promise<unknown> {
    const { signal } = control;
    signal?.throwIfAborted();
    const withdraw = () => this.withdraw(job, signal?.reason);
    let job: Job;
    return new Promise((resolve, reject) => {
      job = { id: 0, rule, request, control, resolve, reject };
      signal?.addEventListener("abort", withdraw);
      if (this.jobs.push(job) === 1) {
        this.begin(job);
      }
    }).finally(() => signal?.removeEventListener("abort", withdraw));
  }

  private begin(job: Job): void {
    const send = async () => {
      if (!this.rules.has(job.rule)) {
        const connect = await this.fetch(job.rule);
        if (this.jobs[0] !== job) {
          return;
        }
        connect();
      }
      job.id = ++this.lastId;
      this.thread?.setBusy(true);
      this.thread?.post({ id: job.id, request: job.request });
      job.control.onStart?.();
    };
    send().catch((error) => this.withdraw(job, error));
  }

  private remove(job: Job): void {
    const wasFirst = this.jobs[0] === job;
    this.jobs = this.jobs.filter((other) => other !== job);
    if (wasFirst) {
      this.thread?.setBusy(false);
      if (this.jobs.length > 0) {
        this.begin(this.jobs[0]);
      }
    }
  }

  private withdraw(job: Job, reason: unknown): void {
    if (this.jobs[0] === job && job.id) {
      if (CAN_SUSPEND) {
        this.thread?.post({ id: ++this.lastId });
      } else {
        // This worker reads no message until its search is over.
        this.dropThread();
      }
    }
    job.reject(reason);
    this.remove(job);
  }

  private receive(message: FromWorker): void {
    const job = this.jobs.at(0);
    if (job?.id !== message.id) {
      return;
    }
    if ("update" in message) {
      try {
        job.control.onProgress?.(message.update);
      } catch (error) {
        this.withdraw(job, error);
      }
    } else if ("error" in message) {
      this.crash(new Error(message.error));
    } else {
      if ("reply" in message) {
        job.resolve(message.reply);
      } else {
        job.reject(new SenteError(message.refusal));
      }
      this.remove(job);
    }
  }

  private crash(error: Error): void {
    this.dropThread();
    if (this.jobs.length > 0) {
      this.withdraw(this.jobs[0], error);
    }
  }

  private dropThread(): void {
    this.thread?.terminate();
    this.thread = null;
    this.rules.clear();
  }
}

function checked(rule: Rule): Rule {
  if (!RULES.includes(rule)) {
    throw new SenteError(`there is no rule "${rule}"`);
  }
  return rule;
}

function question(game: Game, { ms, nodes, depth }: Limits): Questions["move"]["request"] {
  if (game.result) {
    throw new SenteError("the game is over");
  }
  const options: Options = {};
  for (const [name, limit] of Object.entries({ timeout_turn: ms, max_node: nodes, max_depth: depth })) {
    if (limit !== undefined && !(limit > 0)) {
      throw new SenteError("a limit must be above zero");
    } else if (limit !== undefined) {
      options[name] = Math.ceil(
        Math.min(limit, name === "timeout_turn" ? FOREVER_MS : Number.MAX_SAFE_INTEGER),
      );
    }
  }
  return { position: game.position, options };
}
