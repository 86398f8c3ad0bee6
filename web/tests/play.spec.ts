import { expect, test } from "./visitor";

const PEOPLE = { Black: "human", White: "human" };

test("a person plays Sente, asks for a hint and takes a move back @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);
  const [, reply] = await visitor.points();
  expect(await visitor.points(".stone.white.last")).toEqual([reply]);
  await expect(visitor.log).toHaveText(`Black h8White ${reply}`);

  await visitor.press("Hint");
  await expect(page.locator(".ring")).toHaveCount(1);
  const [hint] = await visitor.points(".ring");
  await expect(page.locator(".status")).toContainText(`Hint: ${hint}`);
  await visitor.inspect("play");
  await visitor.play(hint);
  await expect(visitor.stones).toHaveCount(4);

  await visitor.press("Take back");
  expect(await visitor.points()).toEqual(["h8", reply]);
  await visitor.press("Undo");
  await expect(visitor.stones).toHaveCount(4);
  await visitor.press("Undo");
  expect(await visitor.points()).toEqual(["h8", reply]);
});

test("a person never moves for Sente, nor Sente for a person", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.play("h8");
  await expect(visitor.stones).toHaveCount(2);
  await visitor.press("Back");
  await visitor.play("a1");
  await expect(visitor.notice).toContainText("It is Sente's move");
  await expect(visitor.stones).toHaveCount(1);
  await visitor.press("Forward");
  await expect(visitor.notice).toHaveCount(0);

  await page.getByRole("combobox", { name: "Black" }).press("ArrowDown");
  await expect(page.locator(".status")).toHaveText("Sente is paused.");
  await page.getByRole("combobox", { name: "Black" }).press("ArrowUp");
  await expect(page.locator(".status")).toHaveText("Your move.");
  await expect(visitor.stones).toHaveCount(2);
});

test("Sente opens as Black at every level, under every rule, from the least size to the greatest", async ({
  visitor,
}) => {
  const rules = ["freestyle", "standard", "renju", "caro", "caro-overline"];
  await visitor.visit();
  for (const [index, size] of [5, 6, 9, 12, 15, 19, 20, 22, 25, 26].entries()) {
    await visitor.newGame({
      Rule: rules[index % 5],
      "Board size": `${size}`,
      Black: `${index + 1}`,
      White: "human",
    });
    await expect(visitor.stones).toHaveCount(1);
    const corner = String.fromCharCode(96 + size) + String(size);
    await visitor.play(corner);
    await expect(visitor.stones).toHaveCount(3);
    expect(await visitor.points(".stone.white")).toEqual([corner]);
  }
});

test("a forbidden point is refused with its reason, and a five is marked @phone", async ({
  visitor,
  page,
}) => {
  await visitor.visit();
  await visitor.press("New game");
  await visitor.inspect("new-game");
  await visitor.press("Close");
  await visitor.newGame({ Rule: "renju", ...PEOPLE });
  await visitor.play("h8", "a1", "i8", "a2", "j9", "a3", "j10", "a4");
  expect(await visitor.points(".foul")).toEqual(["j8"]);
  await visitor.play("j8");
  await expect(visitor.notice).toHaveText(
    "j8 is forbidden, a double three: open three j8 j9 j10; open three h8 i8 j8.",
  );
  await expect(visitor.stones).toHaveCount(8);
  await visitor.inspect("renju");

  await visitor.press("Undo");
  await expect(visitor.notice).toHaveCount(0);
  await visitor.press("Redo");

  await visitor.play("c12", "a5");
  await expect(page.locator(".status")).toHaveText("White wins, with five in a row.");
  await expect(page.locator(".foul")).toHaveCount(0);
  await visitor.inspect("won");
  await expect(visitor.state).toHaveText("White wins");
  await expect(page.locator(".five")).toHaveCount(1);
  await visitor.play("c13");
  await expect(visitor.stones).toHaveCount(10);
});

test("the rule decides whether six in a row or a blocked five wins", async ({ visitor, page }) => {
  const six = "c3,a15,d3,c15,e3,e15,g3,g15,h3,i15,f3";
  const blocked = "c3,b3,d3,h3,e3,a15,f3,c15,g3";
  const cases = [
    ["freestyle", six, "Black wins"],
    ["standard", six, "White to move"],
    ["renju", six, "White wins by a foul"],
    ["standard", blocked, "Black wins"],
    ["caro", blocked, "White to move"],
  ];
  for (const [rule, moves, state] of cases) {
    await visitor.visit(`rule=${rule}&moves=${moves}`);
    await expect(visitor.state).toHaveText(state);
  }
  await expect(page.getByText("Black's five, c3–g3, is blocked at both ends.")).toBeVisible();
});

test("two strategies play each other to the end, and can be stopped @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.choose("Time for a move", "0.2");
  await visitor.newGame({ "Board size": "9", Black: "mcts", White: "random" });
  await expect(visitor.stones.nth(1)).toBeAttached();
  await visitor.press("Stop");
  const stones = await visitor.points();
  await page.waitForTimeout(700);
  expect(await visitor.points()).toEqual(stones);
  await visitor.choose("Black", "minimax");
  await visitor.press("Resume");
  await expect(page.locator(".status")).toHaveText("Black (Minimax) wins, with five in a row.");
});
