// Prints the board's timings. They depend on the machine, so nothing here fails by them.
import type { Page } from "@playwright/test";
import { benchBoth, withoutJspi } from "./engine";
import { wideLibrary } from "./library";
import { expect, test, Visitor } from "./visitor";

const RUNS = 5;

function report(what: string, samples: number[]): void {
  const sorted = samples.map(Math.round).sort((a, b) => a - b);
  console.log(`${what}: median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
}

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
  const title = `ms to halt a search, ${suspends ? "with" : "without"} JSPI`;
  test(title, async ({ visitor, page }) => {
    if (!suspends) {
      await withoutJspi(page);
    }
    await visitor.visit();
    await visitor.choose("Time for a move", "30");
    await visitor.choose("White", "10");
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      await visitor.play("c3");
      await page.waitForTimeout(300);
      times.push(await timeToHalt(page, "Stop"));
      await visitor.press("Resume");
      times.push(await timeToHalt(page, "Take back"));
      await visitor.play("m13");
      await visitor.press("New game");
      times.push(await timeToHalt(page, "Start the game"));
    }
    report(title, times);
  });
}

test("speed of the search", async ({ visitor, page }) => {
  await visitor.visit();
  const shares = [];
  for (let run = 0; run < RUNS; run++) {
    const { native, browser } = await benchBoth(page);
    shares.push((100 * browser.speed) / native.speed);
  }
  report("percent of the native speed", shares);
});

test("time to the first stone", async ({ visitor, page }) => {
  await page.addInitScript(() => sessionStorage.setItem("sente-board-entry", "none"));
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto(visitor.site, { waitUntil: "commit" });
    times.push(
      await page.evaluate(async () => {
        while (!document.querySelector(".stone")) {
          document.querySelector(".board")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
          await new Promise(requestAnimationFrame);
        }
        return performance.now();
      }),
    );
  }
  report("ms to the first stone", times);
});

test("a library of a million moves", async ({ playwright, launchOptions, site }, info) => {
  test.setTimeout(600_000);
  // The tests' usual profile is a private one, whose files are several times slower.
  const profile = await playwright.chromium.launchPersistentContext(info.outputPath(), launchOptions);
  const page = await profile.newPage();
  const visitor = new Visitor(page, site, false);
  await visitor.visit();
  await visitor.openFile("wide.lib", wideLibrary(101));
  const pauses = await page.evaluateHandle(() => {
    const seen = { longest: 0, latest: performance.now() };
    setInterval(() => {
      seen.longest = Math.max(seen.longest, performance.now() - seen.latest);
      seen.latest = performance.now();
    }, 10);
    return seen;
  });
  const start = Date.now();
  await visitor.press("Add the file");
  await expect(visitor.notice).toContainText("is in the book", { timeout: 500_000 });
  const longest = await pauses.evaluate((seen) => Math.round(seen.longest));
  console.log(`added in ${Date.now() - start} ms; the page's longest pause was ${longest} ms`);
  await profile.close();
});
