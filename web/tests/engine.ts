import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { FromWorker, ToWorker } from "../../bindings/javascript/src/messages";
import { BUILD, SITE } from "./build";

/** Makes the page work as in a browser without JavaScript Promise Integration. */
export async function withoutJspi(page: Page): Promise<void> {
  await page.addInitScript("delete WebAssembly.Suspending");
}

function benchInBrowser(page: Page, evaluation: string): Promise<string> {
  return page.evaluate(
    async ({ names, options }) => {
      const named = (pattern: RegExp) => names.filter((name) => pattern.test(name));
      const read = async (name: string) => (await fetch(name)).arrayBuffer();
      const worker = new Worker(named(/^worker/)[0]);
      const post = (message: ToWorker) => worker.postMessage(message);
      post({ code: await WebAssembly.compile(await read(named(/^engine/)[0])), suspends: true });
      post({ weights: await Promise.all(named(/\.bin$/).map(read)) });
      post({ id: 1, request: { do: "bench", options } });
      const output = await new Promise<string>((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
          resolve("reply" in data ? `${data.reply}` : "");
      });
      worker.terminate();
      return output;
    },
    { names: readdirSync(SITE), options: { evaluation } },
  );
}

function readBench(output: string): { nodes: number; speed: number } {
  return {
    nodes: Number(/^nodes (\d+)/m.exec(output)?.[1]),
    speed: Number(/^nodes a second (\d+)/m.exec(output)?.[1]),
  };
}

/** The bench of the native brain, and then the browser's. */
export async function benchBoth(page: Page) {
  const native = readBench(
    execFileSync(join(BUILD, "pbrain-sente"), ["--bench", "--evaluation", "network"], { encoding: "utf8" }),
  );
  return { native, browser: readBench(await benchInBrowser(page, "network")) };
}
