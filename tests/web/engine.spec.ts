import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { FromWorker } from "../../web/src/messages";
import { BUILD, SITE } from "./build";
import { expect, test } from "./visitor";

// Other work on the machine only ever makes a figure worse, so the best of a few counts.
const ATTEMPTS = 5;

/** The milliseconds from a click on a button until the page shows no search. */
function timeToHalt(page: Page, name: string): Promise<number> {
  return page.evaluate(async (text) => {
    if (!document.querySelector(".spinner")) {
      throw new Error("no search is under way");
    }
    const start = performance.now();
    [...document.querySelectorAll("button")].find((button) => button.textContent === text)?.click();
    do {
      await new Promise(requestAnimationFrame);
    } while (document.querySelector(".spinner"));
    return performance.now() - start;
  }, name);
}

for (const suspends of [true, false]) {
  test(`stop, undo and a new game end a search at once, ${suspends ? "with" : "without"} JSPI`, async ({
    visitor,
    page,
  }) => {
    if (!suspends) {
      await page.route(/(page|worker)\.js$/, (route) => {
        const script = readFileSync(join(SITE, route.request().url().split("/").at(-1) ?? ""), "utf8");
        return route.fulfill({
          contentType: "text/javascript",
          body: `delete WebAssembly.Suspending;${script}`,
        });
      });
    }
    await visitor.visit();
    await visitor.choose("Time for a move", "30");
    await visitor.choose("White", "10");
    let times = [Infinity, Infinity, Infinity];
    for (let attempt = 0; attempt < ATTEMPTS && Math.max(...times) >= 100; attempt++) {
      await visitor.play("c3");
      await page.waitForTimeout(300);
      const stop = await timeToHalt(page, "Stop");
      await visitor.press("Resume");
      const undo = await timeToHalt(page, "Undo");
      await visitor.play("m13");
      await visitor.press("New game");
      const measured = [stop, undo, await timeToHalt(page, "Start the game")];
      times = times.map((best, index) => Math.min(best, measured[index]));
    }
    console.log(`stop, undo, new game: ${times.map(Math.round).join(", ")} ms`);
    expect(Math.max(...times)).toBeLessThan(100);

    // The engine is free long before any of those searches would have ended, and none of them is played.
    await visitor.choose("White", "1");
    await visitor.play("h8");
    await expect(visitor.stones).toHaveCount(2, { timeout: 15_000 });
    await page.waitForTimeout(500);
    await expect(visitor.stones).toHaveCount(2);
  });
}

test("an answer that is on its way when the move is taken back is never played", async ({
  visitor,
  page,
}) => {
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);
  await visitor.press("Undo");
  await visitor.board.focus();
  await visitor.board.evaluate(async (board) => {
    board.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    await new Promise((resolve) => setTimeout(resolve));
    // The answer arrives while the page is held up.
    const end = performance.now() + 500;
    while (performance.now() < end) {
      continue;
    }
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  });
  await page.waitForTimeout(500);
  await expect(visitor.stones).toHaveCount(0);
});

test("an engine that does not load is reported, and is tried again", async ({ visitor, page }) => {
  await page.route(/engine\.wasm$/, (route) => route.fulfill({ body: "not WebAssembly" }));
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.notice).toContainText("The engine failed");
  await page.unrouteAll();
  await visitor.press("Resume");
  await expect(visitor.stones).toHaveCount(2);
});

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

test("the bench has the native node count, at 40% of the native speed or more", async ({ visitor, page }) => {
  const nodes = (output: string) => Number(/^nodes (\d+)/m.exec(output)?.[1]);
  const speed = (output: string) => Number(/^nodes a second (\d+)/m.exec(output)?.[1]);
  await visitor.visit();
  let share = 0;
  for (let attempt = 0; attempt < ATTEMPTS && share < 0.4; attempt++) {
    const native = execFileSync(join(BUILD, "pbrain-sente"), ["--bench", "--evaluation", "network"], {
      encoding: "utf8",
    });
    const browser = await benchInBrowser(page, "network");
    expect(nodes(native)).toBeGreaterThan(0);
    expect(nodes(browser)).toBe(nodes(native));
    share = speed(browser) / speed(native);
    console.log(`${nodes(browser)} nodes, ${speed(browser)} a second: ${Math.round(100 * share)}% of native`);
  }
  expect(share).toBeGreaterThanOrEqual(0.4);
});

test("the site is under 5 MB compressed, and takes a move within a second", async ({ visitor, page }) => {
  const bytes = readdirSync(SITE).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length,
    0,
  );
  expect(bytes).toBeLessThan(5e6);

  let ms = Infinity;
  for (let attempt = 0; attempt < ATTEMPTS && ms >= 1000; attempt++) {
    await page.addInitScript(() => localStorage.clear());
    await page.goto(visitor.site, { waitUntil: "commit" });
    ms = await page.evaluate(async () => {
      while (!document.querySelector(".stone")) {
        document.querySelector(".board")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        await new Promise(requestAnimationFrame);
      }
      return performance.now();
    });
  }
  console.log(`${bytes} bytes with gzip; the first move after ${Math.round(ms)} ms`);
  expect(ms).toBeLessThan(1000);
});
