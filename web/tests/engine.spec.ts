import type { Route } from "@playwright/test";
import { benchBoth, withoutJspi } from "./engine";
import { expect, test } from "./visitor";

for (const suspends of [true, false]) {
  test(`stop, undo and a new game end a search, ${suspends ? "with" : "without"} JSPI${suspends ? "" : " @firefox"}`, async ({
    visitor,
    page,
    browserName,
  }) => {
    // Firefox runs with it switched off.
    if (!suspends && browserName === "chromium") {
      await withoutJspi(page);
    }
    await visitor.visit();
    expect(await page.evaluate("'Suspending' in WebAssembly")).toBe(suspends);
    await visitor.choose("Time for a move", "30");
    await visitor.choose("White", "10");
    const spinner = page.locator(".spinner");
    const halt = async (button: string) => {
      await expect(spinner).not.toHaveCount(0);
      await visitor.press(button);
      await expect(spinner).toHaveCount(0);
    };
    await visitor.play("c3");
    await halt("Stop");
    await visitor.press("Resume");
    await halt("Take back");
    await visitor.play("m13");
    await visitor.press("New game");
    await halt("Start the game");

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

test("an engine that is loading says so, and one that fails to is reported until it has loaded", async ({
  visitor,
  page,
  consoleErrors,
}) => {
  const held: Route[] = [];
  await page.route(/network-.*bin$/, (route) => void held.push(route));
  await visitor.visit();
  await visitor.play("h8");
  await expect(page.locator(".status")).toHaveText("Sente is loading");
  await expect.poll(() => held.length).toBe(1);
  await held[0].fulfill({ body: "Sign in to this network" });
  await expect(visitor.notice).toContainText("could not be loaded");
  expect(consoleErrors.splice(0).join()).toContain("integrity");
  await page.unrouteAll();
  await visitor.press("Resume");
  await expect(visitor.stones).toHaveCount(2);
  await expect(visitor.notice).toHaveCount(0);
});

test("the bench has the native node count", async ({ visitor, page }) => {
  await visitor.visit();
  const { native, browser } = await benchBoth(page);
  expect(native.nodes).toBeGreaterThan(0);
  expect(browser.nodes).toBe(native.nodes);
});
