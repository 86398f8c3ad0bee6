// Each way in which a game could be lost.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, type Visitor } from "./visitor";

async function beginGame(visitor: Visitor, ...moves: string[]): Promise<void> {
  await visitor.visit();
  await visitor.choose("White", "human");
  await visitor.play(...moves);
}

test("a link, a file and a new game each leave the game before them in My games @phone @firefox", async ({
  visitor,
  page,
}) => {
  await beginGame(visitor, "h8", "i9");
  await visitor.visit("moves=a1,b2,c3");
  await visitor.play("d4");
  await visitor.reload();
  await visitor.press("Save and share", "Close");
  await visitor.openFile("club night.sgf", "(;SZ[9]RU[Renju]PB[Ann]PW[Bo];B[ee])");
  await expect(visitor.stones).toHaveCount(1);
  await visitor.newGame({});
  await visitor.reload();
  await expect(visitor.stones).toHaveCount(0);
  expect(await visitor.games()).toEqual(["e5", "a1 b2 c3 d4", "h8 i9"]);

  await visitor.press("My games");
  await expect(visitor.entries.first()).toHaveText(/^club nightAnn – BoRenju 9×9.*20\d\d/);
  await visitor.inspect("games");
  await visitor.entries.last().click();
  await expect.poll(() => visitor.points()).toEqual(["h8", "i9"]);
  await expect(page.getByRole("combobox", { name: "White" })).toHaveValue("human");
});

test("a second tab that changes the theme or steps back loses no move of the first", async ({ visitor }) => {
  await beginGame(visitor, "h8");
  const second = await visitor.secondTab();
  expect(await second.points()).toEqual(["h8"]);
  await visitor.play("i9", "j10");
  await second.press("Settings");
  await second.choose("Theme", "dark");
  await second.press("Close", "Start");
  await visitor.press("Settings");
  await visitor.page.getByLabel("Number the stones").check();
  await second.page.close();
  await visitor.reload();
  await expect(visitor.stones).toHaveText(["1", "2", "3"]);
  await expect(visitor.page.locator("html")).toHaveCSS("color-scheme", "dark");
  expect(await visitor.games()).toEqual(["h8 i9 j10"]);
});

test("two tabs that play on in one game keep both lines, and each its own @firefox", async ({ visitor }) => {
  await beginGame(visitor, "h8");
  await visitor.games();
  const second = await visitor.secondTab();
  await second.play("a1");
  expect(await second.games()).toEqual(["h8 a1"]);
  await visitor.play("o15");
  await expect(visitor.notice).toContainText("Another tab has changed this game");
  await visitor.play("o14");
  await second.play("a2");
  await visitor.reload();
  await second.reload();
  expect(await visitor.points()).toEqual(["h8", "o15", "o14"]);
  expect(await second.points()).toEqual(["h8", "a1", "a2"]);
  expect((await visitor.games()).sort()).toEqual(["h8 a1 a2", "h8 o15 o14"]);
});

test("a tab that comes back into view shows the other tab's moves", async ({ visitor, page }) => {
  await beginGame(visitor, "h8");
  const second = await visitor.secondTab();
  await second.play("a1");
  await second.games();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(visitor.stones).toHaveCount(2);
  await visitor.play("b2");
  expect(await visitor.games()).toEqual(["h8 a1 b2"]);
});

test("a move made as the page closes is kept", async ({ visitor, page }) => {
  await beginGame(visitor, "a1");
  await visitor.board.pressSequentially("b2");
  await Promise.all([
    page.waitForEvent("load"),
    visitor.board.evaluate((board) => {
      // Holds the store, so that the move cannot reach it.
      indexedDB.open("sente-board").onsuccess = ({ target }) => {
        const store = (target as IDBOpenDBRequest).result
          .transaction("games", "readwrite")
          .objectStore("games");
        const hold = () => (store.count().onsuccess = hold);
        hold();
        board.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        location.reload();
      };
    }),
  ]);
  await expect.poll(() => visitor.points()).toEqual(["a1", "b2"]);
  expect(await visitor.games()).toEqual(["a1 b2"]);
});

test("a full store is reported, loses nothing, and is used again once there is room", async ({
  visitor,
  page,
  site,
}) => {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(site);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await beginGame(visitor, "h8", "i9");
  await expect(visitor.notice).toContainText("refuses to store a game");
  await visitor.newGame({});
  await visitor.play("c3");
  await expect(visitor.notice).toContainText("refuses to store 2 games");
  await visitor.reload();
  expect(await visitor.points()).toEqual(["c3"]);
  await page.getByRole("banner").getByRole("button", { name: "My games" }).click();
  await expect(visitor.entries).toHaveText([/Not stored/, /Not stored/]);
  await visitor.inspect("full");
  expect((await visitor.download("Export all")).toString()).toMatch(/B\[cm\].*B\[hh\]/s);
  await visitor.press("Close");

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await visitor.play("d4");
  await expect(visitor.notice).toHaveCount(0);
  await page.evaluate(() => localStorage.clear());
  await visitor.reload();
  expect(await visitor.games()).toEqual(["c3 d4", "h8 i9"]);
});

test("where the browser forbids all storage, the page works and says so", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);
  await expect(visitor.notice).toContainText("refuses to store a game");
});

test("the list renames, exports and deletes, with undo @phone", async ({ visitor, page }) => {
  const name = "<b>first</b>";
  await beginGame(visitor, "h8");
  await visitor.press("My games", "Rename");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(visitor.entries).toContainText(name);
  expect((await visitor.download("Export")).toString()).toContain("B[hh]");
  await visitor.press("Delete");
  await expect(visitor.entries).toHaveCount(0);
  await visitor.inspect("deleted");
  const undo = page.getByRole("dialog").getByRole("button", { name: "Undo" });
  await undo.click();
  await expect(visitor.entries).toContainText(name);
  await undo.click();
  await expect(visitor.entries).toContainText("Player – Player");
  await visitor.reload();
  expect(await visitor.games()).toEqual(["h8"]);
});

test("every edit is undone and redone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.openFile("game.sgf", "(;SZ[15:12]RU[Freestyle];B[aa]LB[bb:x](;W[bb];B[cc])(;W[dd]))");
  await visitor.press("Analyse", "Stop");
  await page.getByText("Edit the position").click();
  const record = async () => {
    await visitor.press("Save and share");
    const sgf = (await visitor.download("SGF")).toString();
    await visitor.press("Close");
    return sgf;
  };
  const edits = [
    () => visitor.play("h8"),
    () => page.getByLabel("Comment").pressSequentially("good"),
    () => visitor.choose("Rule", "caro"),
    () => visitor.press("Rotate"),
    () => visitor.press("Mirror"),
    () => visitor.press("Clear the board"),
    () => visitor.press("Start", "Forward", /^Variation 2/, "Make main line"),
    () => visitor.press("Delete move"),
  ];
  const records = [await record()];
  for (const edit of edits) {
    await edit();
    records.push(await record());
  }
  expect(new Set(records).size).toBe(records.length);
  expect(records[4]).toMatch(/SZ\[12:15\].*B\[la\]LB\[kb:x\]/s);
  expect(records[5]).toMatch(/SZ\[12:15\].*B\[aa\]LB\[bb:x\]/s);
  for (const earlier of records.slice(0, -1).reverse()) {
    await page.keyboard.press("Control+z");
    expect(await record()).toBe(earlier);
  }
  await expect(visitor.button("Undo")).toBeDisabled();
  await visitor.press(...edits.map(() => "Redo"));
  expect(await record()).toBe(records.at(-1));
});

// As release 0.1.0 wrote it.
const VERSION_1 = readFileSync(join(import.meta.dirname, "storage-version-1.json"), "utf8");

test("version 1's game and settings are migrated once @firefox", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.upgrade(VERSION_1);
  for (let visit = 0; visit < 2; visit++) {
    await expect(visitor.stones).toHaveText(["1", "2", "3"]);
    await expect(page.getByRole("combobox", { name: "Rule", exact: true })).toHaveValue("renju");
    await expect(page.getByRole("combobox", { name: "White" })).toHaveValue("human");
    await expect(visitor.button(/^Variation 2\. i9/)).toBeVisible();
    expect(await visitor.games()).toEqual(["h8 g7 c3"]);
    await visitor.reload();
  }
  expect(await page.evaluate(() => localStorage.getItem("sente-board"))).toBeNull();

  await page.evaluate(
    (text) => localStorage.setItem("sente-board", text),
    VERSION_1.replace("RU[renju]", "RU[Renju, club night]"),
  );
  await visitor.reload();
  await visitor.press("My games");
  await expect(visitor.entries).toHaveText([/Renju/, /Renju/]);
});

for (const own of [true, false]) {
  test(`a review ${own ? "replaces version 1's marks" : "keeps the marks of an opened file"}`, async ({
    visitor,
    page,
  }) => {
    const saved = JSON.parse(VERSION_1) as { record: object; match: object };
    const record = { ...saved.record, sgf: "(;GM[4]SZ[15]RU[renju];B[hh]BM[2];W[gi];B[gg])" };
    await visitor.visit();
    await visitor.upgrade(JSON.stringify({ ...saved, record, match: { ...saved.match, own } }));
    await visitor.press("Review");
    await visitor.choose("Effort for a move", "20000");
    await page.getByLabel("Given opening moves").fill("2");
    await page.keyboard.press("Tab");
    await visitor.press("Review the game");
    await page.getByRole("slider").waitFor();
    await visitor.press("Save and share");
    expect((await visitor.download("SGF")).includes("B[hh]BM[2]")).toBe(!own);
  });
}

test("what cannot be read of version 1 is set aside", async ({ visitor, page }) => {
  const saved = JSON.parse(VERSION_1) as object;
  await visitor.visit();
  for (const text of [
    JSON.stringify({ ...saved, version: 3 }),
    "{",
    JSON.stringify({ ...saved, record: null }),
  ]) {
    await page.evaluate((value) => localStorage.setItem("sente-board", value), text);
    await visitor.reload();
    await expect(visitor.notice).toContainText("set aside");
    expect(await page.evaluate(() => localStorage.getItem("sente-board-unread"))).toBe(text);
  }
});
