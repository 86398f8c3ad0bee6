// What differs from a browser. package.json chooses between this and browser.ts.
import * as files from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { Thread, ThreadListener } from "./thread";

// Gives worker.ts the two names that it has in a browser.
const PRELUDE = `
  const { parentPort } = require("node:worker_threads");
  globalThis.onmessage = null;
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => onmessage({ data }));
`;

export async function readFile(name: string): Promise<Response> {
  return new Response(await files.readFile(new URL(`./data/${name}`, import.meta.url)));
}

export function startThread(script: string, listener: ThreadListener): Thread {
  // The program's own flags, such as --input-type, are not for this script.
  const worker = new Worker(PRELUDE + script, { eval: true, execArgv: [] });
  worker.on("message", listener.message).on("error", listener.error).unref();
  return {
    post: (message) => worker.postMessage(message),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate() {
      worker.off("message", listener.message);
      void worker.terminate();
    },
  };
}
