// Fetches the modules and each rule's weights when they are first needed, once for all engines.
import { readFile } from "#platform";
import type { Rule } from "./messages";

/** Gives a file by its name, such as "engine.wasm" or "network-renju.bin". */
export type Source = (name: string) => Promise<Response>;

export class Loader {
  private readonly loaded = new Map<string, Promise<unknown>>();

  /** By default the files come from the package's folder `data`. */
  constructor(private readonly source: Source = readFile) {}

  // Streaming would need the host to know WebAssembly's media type.
  code(name: `${string}.wasm`): Promise<WebAssembly.Module> {
    return this.once(name, (bytes) => WebAssembly.compile(bytes));
  }

  /** A copy in memory, since the worker may have to be replaced after the site has moved on. */
  workerScript(): Promise<string> {
    return this.once("worker.js", (bytes) => new TextDecoder().decode(bytes));
  }

  weights(rule: Rule): Promise<ArrayBuffer[]> {
    const shared = rule === "caro-overline" ? "caro" : rule;
    return Promise.all(
      ["pattern", "network"].map((kind) => this.once(`${kind}-${shared}.bin`, (bytes) => bytes)),
    );
  }

  // What has failed is tried again.
  private once<Value>(name: string, make: (bytes: ArrayBuffer) => Value | Promise<Value>): Promise<Value> {
    if (!this.loaded.has(name)) {
      const value = this.source(name).then(async (response) => make(await response.arrayBuffer()));
      value.catch(() => this.loaded.delete(name));
      this.loaded.set(name, value);
    }
    return this.loaded.get(name) as Promise<Value>;
  }
}

export const DEFAULT_LOADER = new Loader();
