import { expect, test } from "./visitor";

test("a game is played by keyboard alone, and announced", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.choose("White", "human");
  await visitor.button("Settings").focus();
  await page.keyboard.press("Tab");
  await expect(visitor.board).toBeFocused();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await expect(visitor.log).toHaveText("Black h8h9, emptyi9, emptyWhite i9");
  await page.keyboard.type("C12\n");
  expect(await visitor.points()).toEqual(["h8", "i9", "c12"]);
  await page.keyboard.type("d16\n");
  await expect(visitor.notice).toHaveText("d16 is off the board.");
  await page.keyboard.press("Enter");
  expect(await visitor.points(".stone, .cursor")).toEqual(["h8", "i9", "c12", "c12"]);
  await page.keyboard.type("h8\n");
  await expect(visitor.log).toContainText("h8 is occupied.");

  await page.keyboard.press("Control+z");
  await page.keyboard.press("PageUp");
  expect(await visitor.points()).toEqual(["h8"]);
  await page.keyboard.press("End");
  expect(await visitor.points()).toEqual(["h8", "i9"]);
});

test("clicks land on their points after resizing, zooming and scrolling @phone", async ({
  visitor,
  page,
}) => {
  await visitor.visit();
  await visitor.choose("White", "human");
  await visitor.play("a1");
  await page.setViewportSize({ width: 844, height: 390 });
  await visitor.play("o15");
  await visitor.inspect("landscape");
  await page.setViewportSize({ width: 320, height: 560 });
  await page.evaluate(() => scrollTo(0, 90));
  await visitor.play("b14");
  await visitor.inspect("narrow");
  await page.setViewportSize({ width: 1000, height: 1500 });
  await page.evaluate(() => (document.body.style.zoom = "1.25"));
  await visitor.play("n2");
  expect(await visitor.points()).toEqual(["a1", "o15", "b14", "n2"]);
});

test("a move can wait for a second tap @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.choose("White", "human");
  await visitor.press("Settings");
  await page.getByLabel("Confirm each move").check();
  await visitor.press("Close");
  await visitor.play("c3", "d4");
  expect(await visitor.points(".ghost, .stone")).toEqual(["d4"]);
  await expect(visitor.stones).toHaveCount(0);
  await visitor.play("d4");
  expect(await visitor.points()).toEqual(["d4"]);

  await visitor.play("e5");
  await visitor.newGame({});
  await visitor.play("e5");
  await expect(visitor.stones).toHaveCount(0);
});

test("a double click on a dialog's button plays no stone @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await page.setViewportSize({ width: 1280, height: 900 });
  await visitor.press("New game");
  const { x = 0, y = 0 } = (await visitor.button("Start the game").boundingBox()) ?? {};
  const spot = { x: x + 200, y: y + 5 };
  if (visitor.touches) {
    await page.touchscreen.tap(spot.x, spot.y);
    await page.touchscreen.tap(spot.x, spot.y);
  } else {
    await page.mouse.dblclick(spot.x, spot.y);
  }
  expect(
    await page.evaluate((at) => Boolean(document.elementFromPoint(at.x, at.y)?.closest(".board")), spot),
  ).toBe(true);
  await expect(visitor.stones).toHaveCount(0);
});

test("the board stays in view while the panels scroll, and nothing is cut off @phone", async ({
  visitor,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await visitor.visit("rule=renju&moves=c3,a15,d3,c15,e3,e15,g3,g15,h3,i15,f3");
  await visitor.button("Delete move").scrollIntoViewIfNeeded();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(100);
  await expect(visitor.board).toBeInViewport({ ratio: 1 });
  await visitor.inspect("scrolled");

  await visitor.press("Play");
  const seat = page.getByRole("combobox", { name: "White" });
  const spare = await seat.evaluate((select: HTMLSelectElement) => {
    const { width } = select.getBoundingClientRect();
    select.style.cssText = "width: max-content; position: fixed";
    const needed = select.getBoundingClientRect().width;
    select.style.cssText = "";
    return width - needed;
  });
  expect(spare).toBeGreaterThanOrEqual(0);
  await page.setViewportSize({ width: 667, height: 331 });
  expect((await visitor.state.boundingBox())?.height).toBeLessThan(25);
  const [end, panels] = await Promise.all(
    [visitor.button("End"), page.locator(".panels")].map((part) => part.boundingBox()),
  );
  expect((end?.x ?? NaN) + (end?.width ?? NaN)).toBeLessThanOrEqual(panels?.x ?? NaN);
  await visitor.inspect("small-landscape");
});

test("a phone on its side shows the whole dialog for a new game", async ({ visitor, page }) => {
  await page.setViewportSize({ width: 780, height: 390 });
  await visitor.visit();
  await visitor.press("New game");
  await expect(visitor.button("Start the game")).toBeInViewport({ ratio: 1 });
  await visitor.inspect("landscape-dialog");
});
