import type { Page } from "@playwright/test";
import { expect, test } from "./visitor";

const MOVES = ["h8", "i9", "j10"];

/** Sends text to the page as the browser does after Ctrl+V, or after the drop of a file. */
async function handOver(page: Page, way: "paste" | "drop", text: string): Promise<void> {
  await page.evaluate(
    ([type, content]) => {
      const data = new DataTransfer();
      if (type === "paste") {
        data.setData("text/plain", content);
        document.body.dispatchEvent(new ClipboardEvent(type, { clipboardData: data, bubbles: true }));
      } else {
        data.items.add(new File([content], "game.psq"));
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer: data, bubbles: true }));
      }
    },
    [way, text],
  );
}

test("a game is saved in each format, shared by link and opened again @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.press("Open");
  await page.getByLabel("Or paste").fill("H8, I9, J10");
  await visitor.inspect("open");
  await visitor.press("Open the text", /^Freestyle/);
  await expect(visitor.stones).toHaveCount(3);

  await visitor.press("Save and share");
  await visitor.inspect("save");
  const files = {
    sgf: await visitor.download("SGF"),
    psq: await visitor.download(".psq"),
    txt: await visitor.download("Move list"),
  };
  expect((await visitor.download("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect((await visitor.download("SVG")).toString()).toMatch(/^<svg.*White to move/s);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toBe(`${visitor.site}#v=1&rule=freestyle&size=15&moves=h8,i9,j10`);
  await visitor.press("Close");

  for (const [extension, content] of Object.entries(files)) {
    await visitor.press("Start");
    await visitor.openFile(`game.${extension}`, content);
    if (extension === "psq") {
      await visitor.press(/^Freestyle/);
    }
    await expect.poll(() => visitor.points()).toEqual(MOVES);
  }
  await visitor.press("Start");
  await page.goto(link);
  await expect.poll(() => visitor.points()).toEqual(MOVES);
});

test("records are pasted and dropped, with their own size and several games", async ({ visitor, page }) => {
  await visitor.visit();
  await handOver(page, "drop", "Piskvorky 20x12, 11:11, 0\r\n20,12,5\r\n1,1,7\r\n-1\r\n");
  await visitor.press(/^Freestyle/);
  await expect.poll(() => visitor.points()).toEqual(["t12", "a1"]);
  await visitor.play("t1");
  await visitor.press("Save and share");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/size=20x12&moves=t12,a1,t1$/);
  await visitor.press("Close");

  await handOver(page, "paste", "(;SZ[15]RU[0];B[hh])(;SZ[9]RU[0]AB[aa]AW[bb][cc]PL[B];B[ee])");
  await expect.poll(() => visitor.points()).toEqual(["h8"]);
  await page.getByLabel("Game, of 2").fill("2");
  await visitor.press("End", "Save and share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await visitor.press("Close", "Start");
  await handOver(page, "paste", link);
  await expect.poll(() => visitor.points()).toEqual(["a9", "b8", "c7", "e5"]);
  await expect(visitor.state).toHaveText("White to move");
});

test("the link to a game that goes on after a five holds just its stones", async ({ visitor, page }) => {
  await visitor.visit();
  await handOver(page, "paste", "a1 a2 b1 b2 c1 c2 d1 d2 e1 h8");
  await visitor.press(/^Freestyle/);
  await expect(visitor.notice).toContainText("plays on");
  await visitor.press("Save and share");
  await page.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(page.locator(".tree")).toHaveText("No moves yet.");
  await expect(visitor.stones).toHaveCount(10);
});

test("a bad file or link is refused with its cause, and the game is kept", async ({ visitor }) => {
  await visitor.visit(`moves=${MOVES.join()}`);
  await visitor.press("Review");
  const links = {
    "moves=h8,h8": /move 2: h8 is occupied\.$/,
    "moves=h8,z99": /z99/,
    "moves=h8,%3Cb%3E": /<b>/,
    "rule=chess": /link: rule must be/,
    "size=99": /99/,
    "size=big": /width|size/,
    "black=h8&white=z1": /z1/,
    "side=green": /side/,
    "black=h8&white=h8": /h8/,
    "v=3&moves=a1": /version "3"/,
    nonsense: /unknown field "nonsense"/,
  };
  for (const [link, cause] of Object.entries(links)) {
    await visitor.visit(link);
    await expect(visitor.notice).toHaveText(cause);
    await expect(visitor.notice).toContainText("Cannot open the link");
    expect(await visitor.points()).toEqual(MOVES);
  }
  const files: [string, string | Buffer, RegExp][] = [
    ["empty.sgf", "", /empty\.sgf: it is empty/],
    ["letter.txt", "Dear reader", /letter\.txt: no line starts with a move/],
    ["huge.psq", Buffer.alloc((1 << 20) + 1, "1"), /huge\.psq: it is larger than 1 MiB/],
    ["wide.sgf", "(;SZ[40];B[aa])", /wide\.sgf: .*40/],
  ];
  for (const [name, content, cause] of files) {
    await visitor.openFile(name, content);
    await expect(visitor.notice).toHaveText(cause);
    expect(await visitor.points()).toEqual(MOVES);
  }
  await visitor.inspect("bad-file");

  await visitor.openFile("damaged.sgf", "(;SZ[15]RU[0];B[aa];W[aa])");
  await expect(visitor.notice).toContainText("a15 is occupied");
  expect(await visitor.games()).toEqual(["a15", MOVES.join(" ")]);
});

test("names and comments stay text, in any encoding", async ({ visitor, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await visitor.visit();
  await visitor.openFile("game.sgf", `(;SZ[15]RU[0]PB[${markup}]PW[</p>];B[hh]C[${markup}]LB[aa:<i>])`);
  await expect(page.locator(".facts")).toContainText(`${markup} – </p>`);
  await expect(page.getByLabel("Comment")).toHaveValue(markup);
  await expect(visitor.at("a15", ".mark")).toHaveText("<i>");
  await expect(page.locator("main img, main i")).toHaveCount(0);

  const encoded = {
    gb2312: ["cee5d7d3c6e5", "五子棋"],
    Shift_JIS: ["98418eec", "連珠"],
    "windows-1251": ["d0e5ede4e7fe", "Рендзю"],
  };
  for (const [charset, [bytes, name]] of Object.entries(encoded)) {
    await visitor.openFile(
      "game.sgf",
      Buffer.concat([
        Buffer.from(`(;CA[${charset}]RU[0]PB[`),
        Buffer.from(bytes, "hex"),
        Buffer.from("];B[hh])"),
      ]),
    );
    await expect(page.locator(".facts")).toContainText(name);
  }

  const undeclared = Buffer.from("(;RU[0]PB[J\xfcrgen];B[hh])", "latin1");
  await visitor.openFile("game.sgf", undeclared);
  await expect(visitor.notice).toContainText("Settings names the right encoding");
  await visitor.press("Settings");
  await visitor.choose("Encoding of files that declare none", "windows-1252");
  await visitor.reload();
  await visitor.openFile("game.sgf", undeclared);
  await expect(page.locator(".facts")).toContainText("Jürgen");
  await handOver(page, "paste", "(;CA[gb2312]RU[0]PB[五子棋];B[hh])");
  await expect(page.locator(".facts")).toContainText("五子棋");
});

test("the game and the settings survive a reload @phone", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.newGame({ Rule: "renju", "Board size": "13", Black: "human", White: "5" });
  await visitor.play("g7");
  await expect(visitor.stones).toHaveCount(2);
  const stones = await visitor.points();
  await visitor.press("Settings");
  await page.getByLabel("Number the stones").check();
  await visitor.choose("Theme", "dark");
  await visitor.choose("Language", "zh");
  await visitor.inspect("settings");

  await page.reload();
  await expect(visitor.state).toHaveText("轮到黑方");
  expect(await visitor.points()).toEqual(stones);
  await expect(visitor.stones).toHaveText(["1", "2"]);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await visitor.play("a1");
  await expect(visitor.stones).toHaveCount(4);
  await expect(page.locator(".facts")).toContainText("玩家 – Sente 5 级");
  await visitor.inspect("dark-chinese");
});

test("a record that states no rule is opened only once the rule is chosen @phone", async ({
  visitor,
  page,
}) => {
  const overline = "c3 a15 d3 c15 e3 e15 g3 g15 h3 i15 f3";
  await visitor.visit("rule=caro&size=9&moves=e5");
  await visitor.openFile("game.txt", overline);
  await expect(page.getByRole("dialog")).toContainText("game.txt states no rule");
  await visitor.inspect("rule");
  await visitor.press("Close");
  expect(await visitor.points()).toEqual(["e5"]);

  await visitor.openFile("game.txt", overline);
  await visitor.press(/^Renju/);
  await expect(visitor.state).toHaveText("White wins by a foul");
  for (const tab of ["Play", "Analyse", "Solve", "Review"]) {
    await visitor.press(tab);
    await expect(page.getByRole("combobox", { name: "Rule", exact: true })).toBeInViewport();
  }
  await visitor.choose("Rule", "freestyle");
  await expect(visitor.state).toHaveText("Black wins");

  await visitor.openFile("games.sgf", "(;SZ[15]RU[Renju];B[hh])(;SZ[15]RU[Pente];B[aa])");
  await expect(page.getByRole("dialog")).toContainText('"Pente"');
  await visitor.press(/^Standard/);
  await expect(page.getByRole("combobox", { name: "Rule", exact: true })).toHaveValue("renju");
  await page.getByLabel("Game, of 2").fill("2");
  await expect(page.getByRole("combobox", { name: "Rule", exact: true })).toHaveValue("standard");
});
