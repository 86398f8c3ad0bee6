// What differs from Node.js. package.json chooses between this and node.ts.
import type { Thread, ThreadListener } from "./thread";

export async function readFile(name: string): Promise<Response> {
  const response = await fetch(new URL(`./data/${name}`, import.meta.url));
  if (!response.ok) {
    throw new Error(`cannot load ${response.url}: status ${response.status}`);
  }
  return response;
}

// From memory, which also works where the package lies on another origin.
export function startThread(script: string, listener: ThreadListener): Thread {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => listener.message(data);
  worker.onerror = (event) => listener.error(new Error(event.message || "worker.js"));
  return {
    post: (message) => worker.postMessage(message),
    setBusy: () => undefined,
    terminate() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
