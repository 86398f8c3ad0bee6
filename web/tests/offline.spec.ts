// These tests serve a copy of the site, which they can replace and take away.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { BUILD, ROOT, SITE } from "./build";
import { expect, serve, test, Visitor } from "./visitor";

test.use({ serviceWorkers: "allow" });

async function installed(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
}

function cached(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.map(({ url }) => url.replace(/\?.*/, "").replace(/.*\//, ""));
  });
}

const weightsAmong = (names: string[]) => names.filter((name) => name.endsWith(".bin")).sort();

test("after one visit the page starts and plays without a network @firefox", async ({ page }) => {
  const server = await serve(SITE);
  const visitor = new Visitor(page, server.site, false);
  await visitor.visit();
  await installed(page);
  await server.stop();

  await page.goto("about:blank");
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);
  await visitor.newGame({ Rule: "renju" });
  await visitor.play("h8");
  await expect(visitor.notice).toContainText("could not be loaded");
});

test("a first visit loads one rule's weights, under 5 MB with gzip, and the others on request", async ({
  page,
  context,
  site,
}) => {
  const fetched: string[] = [];
  context.on("response", (response) => {
    if (!response.fromServiceWorker() && response.url().startsWith(site)) {
      fetched.push(response.url().slice(site.length).replace(/#.*/, "") || "index.html");
    }
  });
  const visitor = new Visitor(page, site, false);
  // Renju's weights are the largest.
  await visitor.visit("rule=renju&moves=h8");
  await installed(page);
  expect(weightsAmong(fetched).map((name) => name.split(".")[0])).toEqual(["network-renju", "pattern-renju"]);
  const bytes = fetched.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  console.log(`${bytes} bytes with gzip`);
  expect(bytes).toBeLessThan(5e6);
  expect(fetched.filter((name) => name.startsWith("book"))).toEqual([]);

  const devtools = await context.newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data ?? "") as { display: string; icons: { src: string }[] };
  expect(display).toBe("standalone");
  expect(readdirSync(SITE)).toEqual(expect.arrayContaining(icons.map(({ src }) => src)));

  await visitor.press("Stop", "Settings", "Download every rule");
  await expect(page.getByRole("status")).toContainText("every rule");
  expect(weightsAmong(await cached(page))).toHaveLength(weightsAmong(readdirSync(SITE)).length);
});

test("an update takes over only when it is whole, and never mixes two versions", async ({ page }, info) => {
  const [folder, modules, next] = ["site", "modules", "next"].map((name) => info.outputPath(name));
  cpSync(SITE, folder, { recursive: true });
  cpSync(join(BUILD, "wasm/LICENSE-LZ4"), join(modules, "LICENSE-LZ4"));
  for (const name of ["game.wasm", "engine.wasm", "book.wasm"]) {
    cpSync(join(BUILD, "wasm", name), join(modules, name));
    // An empty custom section.
    appendFileSync(join(modules, name), Buffer.from([0, 1, 0]));
  }
  execFileSync(process.execPath, [join(ROOT, "web/build.js"), modules, next]);
  const scriptOf = (path: string) => readdirSync(path).find((name) => /^page\..*\.js$/.test(name));
  const running = (tab: Page) => tab.locator("script").getAttribute("src");
  const checkForUpdate = () =>
    page.evaluate(async () => {
      const worker = (
        (await (await navigator.serviceWorker.ready).update()) as unknown as ServiceWorkerRegistration
      ).installing;
      while (worker?.state === "installing") {
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
      }
      return worker?.state;
    });

  const server = await serve(folder);
  const visitor = new Visitor(page, server.site, false);
  await visitor.visit();
  await installed(page);
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);

  // Half of the new version has reached the host.
  cpSync(next, folder, { recursive: true, filter: (path) => !/engine\.\w+\.wasm$/.test(path) });
  expect(await checkForUpdate()).toBe("redundant");
  await visitor.reload();
  expect(await running(page)).toBe(scriptOf(SITE));
  await expect(visitor.notice).toHaveCount(0);

  cpSync(next, folder, { recursive: true });
  await checkForUpdate();
  await expect(visitor.notice).toContainText("A new version");
  await server.stop();
  const second = await visitor.secondTab();
  expect(await running(second.page)).toBe(scriptOf(SITE));
  await visitor.press("Reload");
  await expect.poll(() => running(page)).toBe(scriptOf(next));
  for (const tab of [visitor, second]) {
    await tab.newGame({});
    await tab.play("h8");
    await expect(tab.stones).toHaveCount(2);
  }
});
