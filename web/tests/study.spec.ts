import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD } from "./build";
import { expect, test } from "./visitor";

// Move 6 ignores an open three, and move 7 does not punish it.
const CARELESS_GAME = "# rule=freestyle\nh8 h9 i8 g10 j8 a1 o15 k8 g8 f8 j9 a2 j10 a3 j7 a4 j6";

test("analysis shows lines, previews, heat, shapes and threats @phone", async ({ visitor, page }) => {
  await visitor.visit("moves=h8,h9,j10,g7");
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("button");
  await expect(lines).toHaveCount(3);
  const effort = await page.locator(".effort").textContent();
  await expect(page.locator(".effort")).not.toHaveText(effort ?? "");
  await page.getByLabel("Heat map").check();
  await expect(page.locator(".findings")).toContainText("two");
  await visitor.press("Stop");
  expect(await visitor.points(".badge")).toEqual(await lines.locator("b").allTextContents());
  expect((await visitor.points(".heat")).length).toBeGreaterThan(10);
  await visitor.inspect("analyse");

  await (visitor.touches ? lines.first().tap() : lines.first().hover());
  const words = (await lines.first().textContent())?.match(/[a-o]\d+/g);
  expect(await visitor.points(".preview")).toEqual(words);
  await visitor.inspect("preview");

  await visitor.choose("Lines", "16");
  await visitor.press("Start analysis");
  await expect(lines).toHaveCount(16);

  await visitor.visit("moves=h8,a1,i8,a15,j8");
  await expect(page.locator(".findings")).toContainText("Black threatens to win in 3: open four");
  await visitor.press("Answers: g8 k8");
  expect(await visitor.points(".ring")).toEqual(["g8", "k8"]);
  await visitor.press("Black open three h8 i8 j8");
  await expect(page.locator(".board .shape")).toHaveCount(1);
});

test("the editor sets up a position and keeps the game before it @phone", async ({ visitor, page }) => {
  await visitor.visit("moves=h8,h9");
  await visitor.press("Stop");
  await page.getByText("Edit the position").click();
  await visitor.press("Black");
  await visitor.play("c3", "d3", "e3", "f3");
  await visitor.press("Erase");
  await visitor.play("h8");
  expect((await visitor.points(".stone.black")).sort()).toEqual(["c3", "d3", "e3", "f3"]);
  await expect(page.locator(".findings")).toContainText("Black wins in 1: five");
  await visitor.choose("To move", "white");
  await expect(page.locator(".findings")).toContainText("Black threatens to win in 1: five");
  await visitor.inspect("editor");

  await page.reload();
  await expect(visitor.stones).toHaveCount(5);
  await expect(visitor.state).toHaveText("White to move");
  await visitor.press("Back");
  expect(await visitor.points()).toEqual(["h8", "h9"]);
});

test("a VCT is found, checked, and holds against any defence @phone", async ({ visitor, page }) => {
  // White has fours to spend.
  await visitor.visit("black=h8,i8,j9,j10,a1&white=a2,a3,a4,o15,o1&side=black");
  await visitor.press("Solve", "Find VCF");
  await expect(page.locator(".status")).toHaveText("Black has no VCF.");
  await visitor.press("Find VCT", "Review", "Solve");
  await expect(page.locator(".status")).toHaveText(/Black wins in \d+: VCT/);
  await expect(page.getByText("checked by the rules")).toBeVisible();
  await visitor.inspect("solve");
  expect((await visitor.download("Save the proof")).toString()).toContain("Sente proof 1: VCT");

  await visitor.reload();
  await visitor.press("Try defences");
  await expect(visitor.button("Save the proof")).toBeEnabled();
  await expect(visitor.stones).toHaveCount(11);
  await visitor.inspect("defend");
  await visitor.play("c13");
  await expect(visitor.stones).toHaveCount(13);
  await visitor.press("Another defence");
  await expect(visitor.stones).toHaveCount(11);

  await visitor.play("a5");
  await expect(visitor.at("a6", ".stone.black")).toBeAttached();
  while ((await visitor.state.textContent()) === "White to move") {
    const stones = await visitor.points();
    await visitor.play([...(await visitor.points(".ring")), ...(await visitor.freePoints(1))][0]);
    await expect(visitor.stones).toHaveCount(stones.length + 2);
  }
  await expect(visitor.state).toHaveText("Black wins");
  await visitor.press("Review", "Solve");
  expect((await visitor.download("Save the proof")).toString()).toContain("Sente proof 1: VCT");
});

test("a review marks the mistakes, and its graph and tree navigate @phone @firefox", async ({
  visitor,
  page,
}) => {
  await visitor.visit();
  await visitor.openFile("game.txt", CARELESS_GAME);
  await visitor.choose("Effort for a move", "20000");
  await visitor.press("Review the game", "Solve", "Review");
  await expect(page.getByRole("status")).toContainText("Black wins.");
  await visitor.games();
  await visitor.reload();
  await visitor.press(/^7\. o15 .*missed win/);
  await expect(visitor.stones).toHaveCount(7);
  const [better] = await visitor.points(".ring.best");
  expect(["g8", "k8"]).toContain(better);
  await expect(page.locator("[aria-current=step]")).toHaveText(/7 o15\?/);
  await visitor.inspect("review");

  await visitor.press(new RegExp(`^Variation 7\\. ${better}`));
  expect(await visitor.points(".last")).toEqual([better]);

  const graph = page.getByRole("slider");
  const { width = 0 } = (await graph.boundingBox()) ?? {};
  await graph.click({ position: { x: width - 4, y: 60 } });
  await expect(visitor.stones).toHaveCount(17);
  await graph.click({ position: { x: 4, y: 60 } });
  await expect(visitor.stones).toHaveCount(0);
});

test("a saved review is the workbench's, spares a given opening, and replaces the one before", async ({
  visitor,
  page,
}, info) => {
  const saved = async () => {
    await visitor.press("Save and share");
    const sgf = (await visitor.download("SGF")).toString();
    await visitor.press("Close");
    return sgf;
  };
  const review = async () => {
    await visitor.press("Review the game");
    await expect(page.getByRole("status")).toContainText("Black wins.");
  };
  const [game, annotated] = ["game.txt", "annotated.sgf"].map((name) => info.outputPath(name));
  writeFileSync(game, CARELESS_GAME);
  execFileSync(join(BUILD, "sente"), ["review", game, "--nodes", "20000", "--sgf", annotated]);
  await visitor.visit();
  await visitor.openFile("game.txt", CARELESS_GAME);
  await visitor.choose("Effort for a move", "20000");
  await review();
  const first = await saved();
  expect(first).toContain("missed win");
  expect(first).toBe(readFileSync(annotated, "utf8"));

  await visitor.press("Mirror");
  await expect(visitor.button(/^7\. a15 .*missed win better [ei]8/)).toBeVisible();
  expect(await saved()).toMatch(/Better was [ei]8/);
  await visitor.press("Mirror");
  expect(await saved()).toBe(first);

  await page.getByLabel("Given opening moves").fill("17");
  await page.keyboard.press("Tab");
  await review();
  expect(await saved()).not.toMatch(/BM\[|Better was|losing move|\(;[BW]/);

  const times = ["8,8,0", "1,1,0", "9,8,0", "1,15,0", "10,8,0", "15,1,0", "11,8,5", "12,8,5", "7,8,5"];
  await visitor.openFile(
    "game.psq",
    ["Piskvorky 15x15, 11:11, 0", ...times, "A", "B", "-1", "1,Freestyle"].join("\n"),
  );
  await expect(page.getByLabel("Given opening moves")).toHaveValue("6");
  await review();
  await expect(page.getByText("No mistakes found.")).toBeVisible();
});

test("a variation can be made the main line, or deleted and brought back", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.openFile("game.sgf", "(;GM[4]SZ[15]RU[0];B[hh];W[ih];B[jh])");
  await visitor.press("Back", "Back");
  await visitor.play("c3", "d4");
  await visitor.press("Make main line", "Save and share");
  expect((await visitor.download("Move list")).toString()).toContain("h8 c3 d4");
  await expect(visitor.notice).toContainText("variation");
  await visitor.press("Close", "Back", "Delete move");
  await expect(page.locator(".tree")).toHaveText("1 h82 i83 j8");
  await visitor.press("Undo");
  expect(await visitor.points()).toEqual(["h8", "c3"]);
  await page.keyboard.press("ArrowDown");
  expect(await visitor.points()).toEqual(["h8", "i8"]);
});
