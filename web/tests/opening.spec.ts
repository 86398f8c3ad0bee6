import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD } from "./build";
import { expect, test, type Visitor } from "./visitor";

const PEOPLE = { "First player": "human", "Second player": "human" };
const ZUISEI = "v=2&rule=renju&opening=soosorv-8&moves=h8,h9,h6&actions=h8,h9,h6";
const RECORD =
  "(;GM[4]SZ[15]RU[renju]PB[Bo]PW[An]OR[soosorv-8]OA[h8 h9 h6 swap a1 2 keep g7 j8 g7]" +
  ";B[hh];W[hg];B[hj];W[ao];B[gi];W[ii];B[fh])";

// From the centre outwards, so that one of the first is in any zone; and the rim, which loses quickly.
const CENTRAL = "h8 h9 g7 j9 i6 f9 k8 g10 e7 j5 l10 e5 k11 d10 f4 m6 i12 c8".split(" ");
const RIM = [..."acegikmo"].flatMap((column) => [`${column}1`, `${column}15`]);

const deeds = (visitor: Visitor) => visitor.page.locator(".deeds li");

async function sgfOf(visitor: Visitor): Promise<string> {
  await visitor.press("Save and share");
  const sgf = (await visitor.download("SGF")).toString();
  await visitor.press("Close");
  return sgf;
}

/** Does whatever the page asks of the person, until the game is over. */
async function playOut(visitor: Visitor): Promise<void> {
  const { page, status } = visitor;
  for (let turn = 0; ; turn++) {
    await expect(status).toHaveText(/player \(|Your move|wins|You win/);
    const task = (await status.textContent()) ?? "";
    const taken = await visitor.points(".stone, .offer, .symmetric, .foul");
    const free = (points: string[]) => points.filter((point) => !taken.includes(point))[0];
    const choices = page.locator("section .button.primary, .numbers .button");
    if (/win/.test(task)) {
      return;
    } else if (/swap|declare/.test(task)) {
      await choices.nth((turn + 1) % (await choices.count())).click();
    } else if (/choose/.test(task)) {
      await visitor.play((await visitor.points(".offer"))[0]);
    } else {
      await visitor.play(free(/outside|Your move/.test(task) ? RIM : CENTRAL));
    }
    await expect(visitor.notice).toHaveCount(0);
  }
}

for (const [rule, roles] of Object.entries({
  pro: ["First"],
  "long-pro": ["Second"],
  swap: ["First"],
  swap2: ["First", "Second"],
  rif: ["Second"],
  yamaguchi: ["First"],
  soosorv: ["First", "Second"],
  "taraguchi-10": ["First", "Second"],
})) {
  test(`a person plays Sente under ${rule}, and the command line follows the record`, async ({
    visitor,
  }, info) => {
    await visitor.visit();
    await visitor.choose("Time for a move", "0.2");
    for (const role of roles) {
      await visitor.newGame({
        "Opening rule": rule,
        "First player": role === "First" ? "human" : "5",
        "Second player": role === "First" ? "5" : "human",
      });
      await playOut(visitor);
      await expect(visitor.status).toContainText("(Sente level 5) wins");
      const sgf = await sgfOf(visitor);
      const actions = /OA\[(.*?)]/.exec(sgf)?.[1].split(" ") ?? [];
      const swaps = actions.filter((action) => action === "swap").length;
      expect(sgf).toContain(`${(role === "First") === (swaps % 2 === 0) ? "PB" : "PW"}[Player]`);

      // It takes the decisions up only if the rule allows each, and they account for the moves.
      const file = info.outputPath(`${role}.sgf`);
      writeFileSync(file, sgf);
      const printed = execFileSync(join(BUILD, "sente"), ["play", "--json", "--level", "1", file], {
        input: "",
      });
      expect(JSON.parse(printed.toString().split("\n")[0]).opening).toMatchObject({ actions, step: null });
    }
  });
}

test("Soosõrv's zones, swaps, number and offers, with their refusals @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.press("New game");
  await visitor.choose("Board size", "9");
  await visitor.choose("Opening rule", "soosorv");
  await expect(page.getByRole("combobox", { name: "Rule", exact: true }).last()).toHaveValue("renju");
  await visitor.inspect("new-soosorv");
  await visitor.press("Close");
  await visitor.newGame({ "Opening rule": "soosorv", "N, the most fifth moves": "5", ...PEOPLE });
  await visitor.play("h8", "h9", "h5");
  await expect(visitor.notice).toHaveText("Move 3 must lie within the central 5×5 square.");
  await visitor.inspect("zone");
  await visitor.play("h6", "a1");
  await expect(visitor.notice).toHaveText("The opening rule waits for a decision.");
  await expect(visitor.status).toHaveText("Second player (White): swap, or keep White.");
  await expect(page.getByRole("heading", { name: "Soosõrv-5 · Zuisei (D11)" })).toBeVisible();
  await visitor.press("Swap to Black");
  await expect(visitor.status).toHaveText("First player (White): place move 4.");
  await visitor.play("h10");
  await expect(page.locator(".numbers button")).toHaveText(["1", "2", "3", "4", "5"]);
  await visitor.inspect("declare");
  await visitor.press("3", "Keep Black");
  await visitor.play("g7", "i7");
  await expect(visitor.notice).toHaveText("i7 is symmetric to an earlier offer.");
  await visitor.play("j8");
  await visitor.inspect("offers");
  await visitor.play("g7");
  await visitor.reload();
  expect([await visitor.points(".offer"), await visitor.points(".symmetric")]).toEqual([["j8"], ["f8"]]);
  await visitor.play("i7", "k6", "g7");
  await expect(visitor.notice).toHaveText("g7 is not among the offers.");
  await visitor.play("i7", "g7");
  await expect(visitor.stones).toHaveCount(6);
  expect(await sgfOf(visitor)).toContain("OA[h8 h9 h6 swap h10 3 keep j8 i7 k6 i7]");

  await visitor.press("Take back", "Take back");
  expect(await visitor.points(".offer")).toEqual(["j8", "i7", "k6"]);
  await visitor.press("Mirror");
  expect(await visitor.points(".offer")).toEqual(["f8", "g7", "e6"]);
  await visitor.press("Settings");
  await visitor.choose("Language", "zh");
  await visitor.press("关闭");
  await expect(page.getByRole("heading", { name: "索索夫-5 · 瑞星（D11）" })).toBeVisible();
  await visitor.inspect("choose-zh");
});

test("in Swap2 Sente takes the colour that wins, and Take back undoes that", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.newGame({ "Opening rule": "swap2", "First player": "human", "Second player": "10" });
  await visitor.play("h8", "a1", "i8");
  await expect(page.locator(".story")).toHaveText("Second player (Sente level 10) swapped to Black.");
  await expect(page.getByRole("combobox", { name: "White" })).toHaveValue("human");
  await expect(page.locator(".facts")).toContainText("Sente level 10 – Player");
  await visitor.press("Take back");
  await expect(visitor.status).toHaveText("First player (Black): place move 3.");
  await expect(page.locator(".facts")).toContainText("Player – Sente level 10");
  await visitor.press("Undo", "New game");
  await expect(page.getByRole("combobox", { name: "First player" })).toHaveValue("human");
});

test("every strategy gets through an opening", async ({ visitor }) => {
  await visitor.visit();
  await visitor.choose("Time for a move", "0.2");
  for (const [rule, first, second] of [
    ["rif", "random", "mcts"],
    ["swap2", "minimax", "classic"],
  ]) {
    await visitor.newGame({ "Opening rule": rule, "First player": first, "Second player": second });
    await expect(visitor.stones.nth(5)).toBeAttached();
    await expect(visitor.notice).toHaveCount(0);
  }
});

test("Analyse advises on each step, and shows mirror images as one line @phone", async ({
  visitor,
  page,
}) => {
  const options = page.getByRole("list", { name: "Best options" }).getByRole("button");
  await visitor.visit(ZUISEI);
  await expect(options).toHaveCount(2);
  await visitor.inspect("advice-swap");
  await visitor.play("h10");
  await expect(deeds(visitor)).toHaveText([/placed h8 h9 h6/, "Second player kept White.", /placed h10/]);
  await expect(options).toHaveCount(8);
  await visitor.press("4", "Swap to White");
  await expect(options).toHaveCount(4);
  await visitor.press("Stop");
  await visitor.inspect("advice-offers");
  const advised = await visitor.points(".badge");
  await visitor.press("Offer these");
  expect(await visitor.points(".offer")).toEqual(advised);
  await visitor.press("Start analysis");
  await expect(options).toHaveCount(4);
  await visitor.press("Stop");
  await visitor.inspect("advice-choose");

  await page.getByLabel("Follow the opening rule").press("Space");
  await visitor.choose("Lines", "8");
  await visitor.press("Start analysis");
  await expect(page.locator(".badge")).toHaveCount(8);
  await visitor.press("Stop");
  const mirrored = (point: string) => String.fromCharCode(208 - point.charCodeAt(0)) + point.slice(1);
  const lines = await visitor.points(".badge");
  expect(await visitor.points(".mirror")).toEqual(lines.filter((point) => point[0] !== "h").map(mirrored));
  await expect(page.locator(".mirrors")).toHaveText(
    (await visitor.points(".mirror")).map((point) => `= ${point}`),
  );
  await visitor.inspect("mirrors");
});

test("decisions that are tried leave the record's alone, and a link keeps them", async ({
  visitor,
  page,
}) => {
  await visitor.visit("moves=h8");
  await visitor.press("Stop");
  await visitor.openFile("game.sgf", RECORD);
  await visitor.press("Second player swapped to Black.", "Keep White");
  await visitor.play("i9");
  await visitor.press("1", "Swap to White");
  await visitor.play("g9");
  await visitor.press("Back", "Forward");
  await visitor.reload();
  expect(await visitor.points(".offer")).toEqual(["g9"]);
  expect(await sgfOf(visitor)).toMatch(/PB\[Bo]PW\[An].*OA\[h8 h9 h6 swap a1 2 keep g7 j8 g7]/s);

  await visitor.press("Save and share");
  const link = await page.getByLabel("Link to the position").inputValue();
  await visitor.press("Close", "Stop", "Make main line");
  expect(await sgfOf(visitor)).toContain("OA[h8 h9 h6 keep i9 1 swap g9]");
  expect(link).toContain("#v=2&rule=renju&size=15&moves=h8,h9,h6,i9&opening=soosorv-8&actions=");
  await visitor.visit(link.split("#")[1]);
  await expect(visitor.status).toHaveText("First player (White): choose move 5 among g9.");

  for (const [bad, cause] of [
    [`${ZUISEI},add`, "action 4 does not fit"],
    ["v=2&opening=rif&moves=h8,h9&actions=h8,i9", "action 2 does not fit"],
    ["v=2&opening=rif&size=9", "at least 13 x 13"],
    ["v=2&actions=h8", "no opening rule"],
  ]) {
    await visitor.visit(bad);
    await expect(visitor.notice).toContainText(cause);
    await expect(visitor.stones).toHaveCount(4);
  }
});

test("a review judges the opening by its rule, or not at all @phone", async ({ visitor, page }) => {
  const decisions = page.locator(".decisions button");
  await visitor.visit();
  await visitor.openFile("game.sgf", RECORD);
  await visitor.choose("Effort for a move", "20000");
  await visitor.press("Review the game");
  await expect(decisions).toHaveText([
    /^3\. h6/,
    /^Swap to Black/,
    /^4\. a1 .*blunder/,
    /^2 fifth moves/,
    /^Keep Black/,
    /^Offers, at worst/,
    /^Choice of g7/,
  ]);
  await decisions.last().click();
  expect(await visitor.points(".offer")).toEqual(["g7", "j8"]);
  await visitor.inspect("review-opening");
  expect(await sgfOf(visitor)).toMatch(/W\[ao][^;]*By the opening rule, White plays a1: \d+%; blunder/);
  await expect(page.locator(".step.bad-2").first()).toContainText("a1??");
  await visitor.press("Rotate");
  await expect(decisions.nth(2)).toContainText(/^4\. (a15|o1) /);

  await visitor.choose("Opening rule", "null");
  await visitor.press("Review the game");
  await expect(page.getByText("The opening was given up to move 5, and is not judged.")).toBeVisible();
  await expect(decisions).toHaveCount(0);
  expect(await sgfOf(visitor)).not.toContain("By the opening rule");
});

// The stage, the stones that Swap2 had settled, the moves, and what the page then says.
for (const [swap2, settled, moves, status] of [
  ["proposal", 0, 0, "First player (Black): place move 1."],
  ["proposal", 0, 2, "First player (Black): place move 3."],
  ["proposal", 0, 3, "Second player (White): swap, or keep White."],
  ["counter", 0, 3, "Second player (White): place move 4."],
  ["counter", 0, 4, "Second player (White): place move 5."],
  ["counter", 0, 5, "First player (Black): swap, or keep Black."],
  ["proposal", 0, 5, "Your move."],
  ["none", 3, 3, "Your move."],
  ["none", 3, 4, "Your move."],
  ["none", 5, 5, "Your move."],
] as const) {
  test(`version 1's Swap2 goes on: ${swap2}, ${settled} settled, ${moves} moves`, async ({ visitor }) => {
    const saved = JSON.parse(readFileSync(join(import.meta.dirname, "storage-version-1.json"), "utf8"));
    const nodes = [";B[hh]", ";W[gi]", ";B[cm]", ";W[ig]", ";B[aa]"].slice(0, moves);
    const sgf = `(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[Player]PW[Player]\n${nodes.join("\n")})\n`;
    await visitor.visit();
    await visitor.upgrade(
      JSON.stringify({
        ...saved,
        settings: { ...saved.settings, swap2: true },
        record: { sgf, game: 0, path: nodes.map(() => 0), depth: moves },
        match: { ...saved.match, swap2, settled },
      }),
    );
    await visitor.reload();
    await expect(visitor.status).toHaveText(status);
    expect(await visitor.points()).toEqual(["h8", "g7", "c3", "i9", "a15"].slice(0, moves));
  });
}
