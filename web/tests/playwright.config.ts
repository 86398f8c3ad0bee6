import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { BUILD } from "./build";

function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export default defineConfig({
  outputDir: join(BUILD, "web-tests"),
  reporter: "list",
  // A search takes a whole core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    locale: "en-GB",
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ??
        findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    { name: "bench", testMatch: "*.bench.ts", use: { viewport: { width: 1280, height: 800 } } },
    { name: "package", testMatch: "*.example.ts" },
    {
      name: "phone",
      use: { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
      grep: /@phone/,
    },
    {
      name: "firefox",
      use: {
        browserName: "firefox",
        // An unpatched Firefox, over WebDriver BiDi. Playwright is pinned: 1.66 sends a command that ESR 153 lacks.
        channel: "moz-firefox",
        viewport: { width: 1280, height: 800 },
        launchOptions: {
          executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
          firefoxUserPrefs: { "javascript.options.wasm_js_promise_integration": false },
        },
      },
      grep: /@firefox/,
    },
  ],
});
