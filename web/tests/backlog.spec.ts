// The edits that wait for the book, with several pages and a store that fails.
import { expect, test } from "@playwright/test";
import { Backlog } from "../src/book/backlog";
import type { Edit, TextEdit } from "../src/book/messages";

const stored: Record<string, string> = {};
const storage = Object.setPrototypeOf(stored, {
  getItem: (key: string) => stored[key] ?? null,
  setItem: (key: string, text: string) => (stored[key] = text),
  removeItem: (key: string) => delete stored[key],
});

test.beforeEach(() => {
  Object.keys(stored).forEach(storage.removeItem);
  Object.assign(globalThis, { window: { localStorage: storage } });
});
test.afterEach(() => Reflect.deleteProperty(globalThis, "window"));

const comment = (was: string, text: string, move = "h8") =>
  ({ kind: "comment", position: {}, moves: [move], was, text }) as unknown as Edit;
const spell = (edits: Edit[]) => (edits as TextEdit[]).map(({ was, text }) => `${was}>${text}`);

/** A page's key has its time. */
async function openPage(...edits: Edit[]): Promise<Backlog> {
  await new Promise((resolve) => setTimeout(resolve, 2));
  const page = new Backlog();
  edits.forEach((edit) => page.add(edit));
  return page;
}

/** What the book was sent, until it had no more room. */
async function flush(page: Backlog, { room = Infinity, lasts = true } = {}): Promise<string[]> {
  const saved: Edit[] = [];
  const save = async (edits: Edit[]) => {
    if (saved.length + edits.length > room) {
      throw new Error("full");
    }
    saved.push(...edits);
    return lasts;
  };
  await page.flush(save).catch(() => undefined);
  return spell(saved);
}

test("typing amends the last comment, and no other", async () => {
  const page = await openPage(
    comment("", "a"),
    comment("a", "ab"),
    comment("ab", "b", "i9"),
    comment("b", "c"),
  );
  expect(await flush(page)).toEqual([">ab", "ab>b", "b>c"]);
});

test("the comments that two pages have rescued both reach the book, once", async () => {
  const closed = [await openPage(comment("", "One")), await openPage(comment("", "Two"))];
  closed.forEach((page) => page.rescue());
  const [first, second] = [await openPage(), await openPage()];
  expect(await flush(second, { room: 0 })).toEqual([]);
  expect(spell(second.list())).toEqual([">One", ">Two"]);
  expect(await flush(first)).toEqual([">One", ">Two"]);
  expect(await flush(second)).toEqual([]);
  expect(Object.keys(stored)).toEqual([]);
});

test("with the book in memory, an idle page does not undo another's change", async () => {
  (await openPage(comment("", "old"))).rescue();
  const pages = [await openPage(comment("old", "new")), await openPage()];
  for (const page of pages) {
    await flush(page, { lasts: false });
    expect(page.list()).toEqual([]);
    page.rescue();
  }
  const next = await openPage();
  expect(await flush(next, { lasts: false })).toEqual([">old", "old>new"]);
  next.clear();
  expect(Object.keys(stored)).toEqual([]);
});

test("wherever the room ends, each edit is saved once and in order", async () => {
  const edits = Array.from({ length: 40 }, (_, index) => comment("", `${index}`));
  for (let room = 0; room < edits.length; room++) {
    (await openPage(...edits.slice(0, 20))).rescue();
    const page = await openPage(...edits.slice(20));
    const saved = await flush(page, { room });
    page.rescue();
    expect([...saved, ...(await flush(await openPage()))]).toEqual(spell(edits));
  }
});
