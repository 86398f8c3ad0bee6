import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { FromWorker } from "../src/messages";
import { BUILD, SITE } from "./build";

/** Makes the page work as in a browser without JavaScript Promise Integration. */
export async function withoutJspi(page: Page): Promise<void> {
  await page.route(/(page|worker)\.js$/, (route) => {
    const script = readFileSync(join(SITE, route.request().url().split("/").at(-1) ?? ""), "utf8");
    return route.fulfill({
      contentType: "text/javascript",
      body: `delete WebAssembly.Suspending;${script}`,
    });
  });
}

function benchInBrowser(page: Page, evaluation: string): Promise<string> {
  return page.evaluate(
    async (options) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.postMessage({
        code: await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()),
      });
      worker.postMessage({ id: 1, request: { do: "bench", options } });
      let output = "";
      await new Promise((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
          "printed" in data ? (output += data.printed) : resolve(data);
      });
      worker.terminate();
      return output;
    },
    { evaluation },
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
