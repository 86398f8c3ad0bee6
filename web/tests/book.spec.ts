import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { MemoryFile } from "../src/book/files";
import { BUILD } from "./build";
import { wideLibrary } from "./library";
import { expect, test, type Visitor } from "./visitor";

// h8 h9 i9 g7 and h8 g7 i9 h9 meet. The comment at j10 is markup, which must stay text.
const TREE =
  "(;GM[4]CA[UTF-8]SZ[15]RU[renju];B[hh]LB[hg:直][gi:B]" +
  "(;W[hg];B[ig]C[花月]TR[hh];W[gi]C[Both ways](;B[jf]C[<b>bold</b>])(;B[gg]))(;W[gi];B[ig]))";

const comment = (page: Page) => page.getByLabel("Comment in the book");
const moves = (page: Page) => page.locator(".book-moves button");

function sente(...words: string[]): string {
  const options = { cwd: test.info().outputPath(), stdio: "pipe", encoding: "utf8" } as const;
  return execFileSync(join(BUILD, "sente"), ["book", ...words], options);
}

/** TREE, as the command line writes it. */
function exported(name: string, ...flags: string[]): Buffer {
  writeFileSync(test.info().outputPath("tree.sgf"), TREE);
  sente("import", "tree.book", "tree.sgf");
  if (name !== "tree.book") {
    sente("export", "tree.book", name, ...flags);
  }
  return readFileSync(test.info().outputPath(name));
}

async function add(visitor: Visitor, name: string, content: Buffer): Promise<void> {
  await visitor.openFile(name, content);
  await visitor.press("Add the file");
}

async function openBook(visitor: Visitor, link = ""): Promise<void> {
  await visitor.visit(link);
  await visitor.press("Book");
}

/** Hides that a page has closed, so that it leaves nothing in localStorage. */
async function reloadAbruptly(visitor: Visitor): Promise<void> {
  await visitor.page.evaluate(() => void (Storage.prototype.setItem = () => undefined));
  await visitor.reload();
}

for (const [name, ...flags] of [["tree.lib"], ["tree.db", "--compress"], ["tree.book"]]) {
  const tags = name === "tree.db" ? "@phone @firefox" : "";
  test(`${name} shows at any transposition or mirror image ${tags}`, async ({ visitor, page }) => {
    await visitor.visit();
    await add(visitor, name, exported(name, ...flags));
    await expect(visitor.notice).toContainText(`${name} is in the book. New positions: 9.`);
    await visitor.play("h8");
    await expect(page.locator(".badge")).toHaveCount(2);
    await expect(page.locator(".badge, .mirror").filter({ hasText: "直" })).toHaveCount(4);
    await expect(page.locator(".badge, .mirror").filter({ hasText: "B" })).toHaveCount(4);
    await visitor.inspect("book");

    await visitor.play("i7", "g9", "h9");
    await expect(comment(page)).toHaveValue("Both ways");
    expect((await visitor.points(".badge")).sort()).toEqual(["f10", "i9"]);
    await expect(moves(page).filter({ hasText: "f10" })).toContainText("<b>bold</b>");
    await visitor.reload();
    await expect(comment(page)).toHaveValue("Both ways");
  });
}

test("comments, labels and analysis outlast a reload, and reach the command line @phone @firefox", async ({
  visitor,
  page,
}, info) => {
  await openBook(visitor, "rule=renju&moves=h8,h9,j10");
  await expect(visitor.status).toContainText("The book is empty");
  await expect(comment(page)).toBeEditable();
  await comment(page).pressSequentially("Even; 疏星");
  await page.getByLabel("Label of j10").fill("D3");
  await visitor.press("Analyse");
  await expect(page.locator(".kept")).toContainText(/\d+% · best \w+ · depth \d+/);
  await visitor.press("Stop", "Book");
  await expect(comment(page)).toHaveValue("Even; 疏星");
  const [summary, badges] = [await visitor.status.textContent(), await visitor.points(".badge")];
  expect(badges.length).toBeGreaterThanOrEqual(3);
  await reloadAbruptly(visitor);
  await expect(visitor.status).toHaveText(summary ?? "");
  expect(await visitor.points(".badge")).toEqual(badges);
  await visitor.inspect("book-analysis");

  // Playwright sees no downloads in Firefox.
  for (const format of info.project.name === "firefox" ? [] : ["book", "lib", "db"]) {
    writeFileSync(info.outputPath(`page.${format}`), await visitor.download(`.${format}`));
    const book = format === "book" ? "page.book" : `${format}.book`;
    if (format !== "book") {
      sente("import", book, `page.${format}`);
    }
    const shown = JSON.parse(sente("show", book, "h8", "h9", "--json")) as { moves: object[] };
    expect(shown.moves).toContainEqual(
      expect.objectContaining({ move: "j10", label: "D3", comment: "Even; 疏星" }),
    );
  }

  await visitor.press("Empty the book", "Delete everything");
  await expect(visitor.status).toContainText("The book is empty");
  await expect(comment(page)).toHaveValue("");
});

test("a library is offered only for the board that it can hold", async ({ visitor }) => {
  await openBook(visitor, "rule=renju&size=15");
  await expect(visitor.button(".lib")).toBeEnabled();
  await openBook(visitor, "rule=renju&size=14");
  await expect(visitor.button(".db")).toBeEnabled();
  await expect(visitor.button(".lib")).toBeDisabled();
});

test("a file that cannot be added says why, and changes nothing @phone", async ({ visitor, page }) => {
  const [library, database, book] = ["tree.lib", "tree.db", "tree.book"].map((name) => exported(name));
  const inUse = Buffer.from(book).fill(2, 18, 20);
  await openBook(visitor, "rule=renju&moves=h8,h9,i9");
  for (const [name, content, cause] of [
    ["cut.db", database.subarray(0, -3), /Cannot add cut\.db: .*The book is as it was/],
    ["empty.lib", Buffer.alloc(0), /Cannot add empty\.lib/],
    ["later.lib", Buffer.from(library).fill(9, 8, 9), /version/],
    ["cut.book", book.subarray(0, 5000), /damaged/],
    ["open.book", inUse, /a program has it open/],
  ] as const) {
    await add(visitor, name, content);
    await expect(visitor.notice).toHaveText(cause);
    await visitor.press("Close");
  }
  await add(visitor, "gbk.lib", exported("gbk.lib", "--encoding", "gb18030"));
  await expect(visitor.notice).toHaveText("The text of gbk.lib is not Unicode. Choose its encoding.");
  await expect(visitor.status).toContainText("The book is empty");
  await visitor.inspect("book-import");
  await visitor.choose("Encoding of files that declare none", "gb18030");
  await visitor.press("Add the file");
  await expect(comment(page)).toHaveValue("花月");
});

test("the page goes on while a large file is added, and Stop leaves the book as it was", async ({
  visitor,
  page,
}) => {
  await openBook(visitor, "rule=renju&moves=h8");
  await expect(comment(page)).toBeEditable();
  // A module takes neither a zero nor half of a surrogate pair.
  await comment(page).evaluate((field: HTMLTextAreaElement) => {
    field.value = "Be\0fore \ud83d";
    field.dispatchEvent(new Event("input"));
  });
  await add(visitor, "large.lib", wideLibrary(112));
  await expect(page.locator("progress[value]")).toBeVisible();
  await visitor.press("Close");
  await visitor.play("a15");
  await expect(visitor.stones).toHaveCount(2);
  await visitor.press("Stop", "Back");
  await expect(comment(page)).toHaveValue("Before \ufffd");
  await expect(moves(page)).toHaveCount(0);
});

test("two tabs share the book, and neither writes over the other's comment", async ({ visitor, page }) => {
  await openBook(visitor, "rule=renju&moves=h8");
  const second = await visitor.secondTab();
  await Promise.all([page, second.page].map((tab) => expect(comment(tab)).toBeEditable()));
  await comment(page).fill("One");
  await expect(visitor.status).toContainText("In the book");
  await comment(second.page).pressSequentially("Two, at length", { delay: 20 });
  await second.press("Back", "Forward");
  await expect(comment(second.page)).toHaveValue("One\nTwo, at length");
});

test("a full store is reported, and loses neither the book nor what is typed", async ({
  visitor,
  page,
  context,
}, info) => {
  await openBook(visitor, "rule=renju&moves=h8,h9,i9");
  await add(visitor, "tree.lib", exported("tree.lib"));
  await expect(comment(page)).toHaveValue("花月");
  const devtools = await context.newCDPSession(page);
  const origin = new URL(visitor.site).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });

  await add(visitor, "wide.lib", wideLibrary(30));
  await expect(visitor.notice.first()).toContainText("the browser's storage is full. The book is as it was");
  await visitor.press("Close");
  await comment(page).fill("花月 wins");
  const refusal = visitor.notice.filter({ hasText: "changes to the book are not stored" });
  await expect(refusal).toContainText("storage is full");
  await visitor.inspect("book-full");
  writeFileSync(info.outputPath("page.book"), await visitor.download(".book"));
  expect(sente("show", "page.book", "h8", "h9", "i9")).toContain("花月 wins");
  await visitor.reload();
  await expect(comment(page)).toHaveValue("花月 wins");
  await expect(refusal).toBeVisible();

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await visitor.press("Back");
  await expect(refusal).toHaveCount(0);
  await visitor.play("i9");
  await expect(comment(page)).toHaveValue("花月 wins");
  await reloadAbruptly(visitor);
  await expect(comment(page)).toHaveValue("花月 wins");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("book")))).toEqual(
    [],
  );
});

test("where the browser stores no files, the book works in memory and says so", async ({ visitor, page }) => {
  // A worker's script passes through a Blob.
  await page.addInitScript(() => {
    window.Blob = class extends Blob {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        const refusal = "delete WorkerNavigator.prototype.storage;";
        super(options?.type === "text/javascript" ? [refusal, ...parts] : parts, options);
      }
    };
  });
  await openBook(visitor, "rule=renju&moves=h8,h9,i9");
  await expect(visitor.notice).toContainText("stores no files");
  await add(visitor, "tree.book", exported("tree.book"));
  await expect(comment(page)).toHaveValue("花月");
  await comment(page).fill("Mine");
  await visitor.press("Back", "Forward");
  await expect(comment(page)).toHaveValue("Mine");
  await visitor.reload();
  await expect(comment(page)).toHaveValue("Mine");
});

test("a file in memory does what an array would, and leaves its base alone", () => {
  let state = 1;
  const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
  const noise = (length: number) => Buffer.from(Array.from({ length }, () => 1 + below(255)));
  const resized = (bytes: Buffer, size: number) => Buffer.concat([bytes], size);
  const content = (file: MemoryFile) => {
    const bytes = Buffer.alloc(file.getSize() + 9, 7);
    return bytes.subarray(0, file.read(bytes, { at: 0 }));
  };
  for (let round = 0; round < 20; round++) {
    const original = noise(below(50_000));
    const base = new MemoryFile();
    base.write(original, { at: 0 });
    const file = new MemoryFile(base);
    let model: Buffer = original;
    for (let step = 0; step < 20; step++) {
      const [at, bytes] = [below(70_000), noise(below(20_000))];
      const cuts = below(3) === 0;
      model = resized(model, cuts ? at : Math.max(model.length, at + bytes.length));
      if (cuts) {
        file.truncate(at);
      } else {
        file.write(bytes, { at });
        model.set(bytes, at);
      }
      expect(content(file).equals(model)).toBe(true);
    }
    expect(content(base).equals(original)).toBe(true);
  }
});
