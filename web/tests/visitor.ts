// The site under a sub-path of a plain server, and a visitor who uses it as people do.
// Every test fails on an error in the console, and on a request to any other place.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { ROOT, SITE } from "./build";

export { expect };

export class Visitor {
  readonly board: Locator;
  readonly stones: Locator;
  readonly notice: Locator;
  readonly state: Locator;
  readonly status: Locator;
  readonly log: Locator;
  readonly entries: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
    readonly touches: boolean,
  ) {
    this.board = page.getByRole("application");
    this.stones = page.locator(".stone");
    this.notice = page.getByRole("alert");
    this.state = page.locator(".state");
    this.status = page.locator(".status");
    this.entries = page.locator(".entry");
    this.log = page.getByRole("log");
  }

  async visit(link = ""): Promise<void> {
    await this.page.goto(this.site + (link && `#${link}`));
    await this.board.waitFor();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.board.waitFor();
  }

  /** Comes back to a browser that holds only what release 0.1.0 stored. */
  async upgrade(stored: string): Promise<void> {
    await this.page.evaluate((text) => {
      localStorage.clear();
      sessionStorage.clear();
      localStorage.setItem("sente-board", text);
    }, stored);
    await this.reload();
  }

  async secondTab(): Promise<Visitor> {
    const second = new Visitor(await this.page.context().newPage(), this.site, this.touches);
    await second.visit();
    return second;
  }

  /** The stones on each small board of My games. */
  async games(): Promise<string[]> {
    await this.press("My games");
    await this.button("Export all").waitFor();
    const games = await this.entries.evaluateAll((entries) =>
      entries.map((entry) =>
        [...entry.querySelectorAll("[data-point]")]
          .map((stone) => stone.getAttribute("data-point"))
          .join(" "),
      ),
    );
    await this.press("Close");
    return games;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      await (this.touches ? this.button(name).tap() : this.button(name).click());
    }
  }

  async choose(label: string, value: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label, exact: true }).last().selectOption(value);
  }

  at(point: string, kind: string): Locator {
    return this.page.locator(`${kind}[data-point=${point}]`);
  }

  /** Where the point's column and row labels say that it is. */
  async locate(point: string): Promise<[number, number]> {
    await this.board.scrollIntoViewIfNeeded();
    return this.page.evaluate(
      (labels) => {
        const texts = [...document.querySelectorAll(".coordinates text")];
        const [column, row] = labels.map((label) =>
          texts.find((text) => text.textContent === label)?.getBoundingClientRect(),
        );
        if (!column || !row) {
          throw new Error(`the board has no ${labels.join("")}`);
        }
        return [column.x + column.width / 2, row.y + row.height / 2];
      },
      [point[0], point.slice(1)],
    );
  }

  async play(...points: string[]): Promise<void> {
    for (const point of points) {
      const [x, y] = await this.locate(point);
      await (this.touches ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  points(kind = ".stone"): Promise<string[]> {
    return this.page
      .locator(kind)
      .evaluateAll((all) => all.map((one) => one.getAttribute("data-point") ?? ""));
  }

  /** Some points on the rim that hold no stone. */
  async freePoints(count: number): Promise<string[]> {
    const taken = await this.points();
    return ["a1", "o15", "a15", "o1", "a8", "o8", "h1", "h15"]
      .filter((point) => !taken.includes(point))
      .slice(0, count);
  }

  async newGame(choices: Record<string, string>): Promise<void> {
    await this.press("New game");
    for (const [label, value] of Object.entries(choices)) {
      await this.choose(label, value);
    }
    await this.press("Start the game");
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    if (!(await this.page.getByRole("dialog").isVisible())) {
      await this.press("Open");
    }
    await this.page
      .locator("dialog [type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(button: string): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await file.path());
  }

  /** Checks the view with axe-core, and that it fits the window. With SCREENSHOTS=FOLDER, keeps a picture. */
  async inspect(name: string): Promise<void> {
    const { page } = this;
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${base.info().project.name}-${name}.png`);
      await page.screenshot({ path, caret: "initial" });
    }
    if (!(await page.evaluate("'axe' in window"))) {
      await page.evaluate(axe.source);
    }
    const findings = await page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ["violations"],
        preload: false,
      });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    });
    expect(findings).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  }
}

export async function serve(folder: string) {
  const server = spawn(process.execPath, [join(ROOT, "web/serve.js"), folder, "0", "/games/sente/"]);
  process.on("exit", () => server.kill());
  const [greeting] = (await once(server.stdout, "data")) as [Buffer];
  return {
    site: greeting.toString().trim().split(" ").at(-1) ?? "",
    stop: () => (server.kill(), once(server, "exit")),
  };
}

export const test = base.extend<{ visitor: Visitor; consoleErrors: string[] }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { site, stop } = await serve(SITE);
      await use(site);
      await stop();
    },
    { scope: "worker" },
  ],
  consoleErrors: async ({ page }, use) => {
    const errors: string[] = [];
    page.context().on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.context().on("weberror", (failure) => errors.push(failure.error().message));
    await use(errors);
    expect(errors).toEqual([]);
  },
  visitor: async ({ page, site, hasTouch, consoleErrors }, use) => {
    page.on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) {
        consoleErrors.push(`a request for ${request.url()}`);
      }
    });
    await use(new Visitor(page, site, hasTouch));
  },
});
