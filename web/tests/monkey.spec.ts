import { expect, test } from "./visitor";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 250);

for (const [start, link] of Object.entries({
  "a game": "rule=renju&size=9&moves=e5,a1,f5,a3,g6,a5,g7,a7",
  "an opening": "v=2&rule=renju&opening=soosorv-3&moves=h8,h9,h6,i9&actions=h8,h9,h6,swap,i9,2",
})) {
  test(`random use of ${start} raises no error, never fails the engine, and leaves a game that reloads`, async ({
    visitor,
    page,
  }) => {
    await visitor.visit(link);
    const failures = await page.evaluate(
      async ([seed, steps]) => {
        let state = seed;
        const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
        const pick = <Kind extends Element>(selector: string) => {
          const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll<Kind>(selector);
          return all.item(below(all.length || 1)) as Kind | null;
        };
        const press = () => pick<HTMLElement>("button, summary, [type=checkbox]")?.click();
        const select = () => {
          const control = pick<HTMLSelectElement>("select");
          if (control) {
            control.selectedIndex = below(control.length);
            control.dispatchEvent(new Event("change", { bubbles: true }));
          }
        };
        const play = () => {
          const board = pick(".board");
          const { x, y, width } = board?.getBoundingClientRect() ?? new DOMRect();
          const within = () => (width * (20 + below(60))) / 100;
          board?.dispatchEvent(new MouseEvent("click", { clientX: x + within(), clientY: y + within() }));
        };
        const actions = [press, press, press, select, play, play];
        const seen = new Set<string>();
        for (let step = 0; step < steps; step++) {
          actions[below(actions.length)]();
          await new Promise((resolve) => setTimeout(resolve, below(40) === 0 ? 450 : 0));
          seen.add(document.querySelector(".notice.failed")?.textContent ?? "");
        }
        return [...seen].filter(Boolean);
      },
      [SEED, STEPS],
    );
    expect(failures).toEqual([]);

    // With the engine out of the way, nothing can move.
    await page.keyboard.press("Escape");
    await page.locator("nav button").last().click();
    const before = [await visitor.points(), await page.locator(".tree").textContent()];
    await page.reload();
    await visitor.board.waitFor();
    expect([await visitor.points(), await page.locator(".tree").textContent()]).toEqual(before);
  });
}
