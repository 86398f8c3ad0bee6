// Runs the engine, one request at a time. A new message withdraws the request before it.
import type { FromWorker, ToWorker } from "./messages";
import { Module, SenteError } from "./module";

let running = 0;
let latest = 0;
let queue: Promise<Module>;

function send(message: FromWorker): void {
  postMessage(message);
}

// A timer would be slowed down in a hidden tab.
const channel = new MessageChannel();

function pause(): Promise<boolean> {
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve(running !== latest);
    channel.port2.postMessage(null);
  });
}

async function answer(previous: Promise<Module>, id: number, request: object): Promise<Module> {
  try {
    const module = await previous;
    if (id === latest) {
      running = id;
      send({ id, reply: await module.callPausing(request) });
    }
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    send(error instanceof SenteError ? { id, refusal: cause } : { id, error: cause });
  }
  return previous;
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("code" in data) {
    queue = Module.start(data.code, {
      pause: data.suspends ? pause : undefined,
      update: (update) => send({ id: running, update }),
    });
    return;
  }
  if ("weights" in data) {
    queue = queue.then((module) => {
      data.weights.forEach((file) => module.call({ do: "weights" }, new Uint8Array(file)));
      return module;
    });
    // The next request reports a failure.
    queue.catch(() => undefined);
    return;
  }
  latest = data.id;
  if (data.request) {
    queue = answer(queue, data.id, data.request);
  }
};
