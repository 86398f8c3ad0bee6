// Starts the page, and listens for what can happen anywhere on it.
import { render } from "preact";
import { Loader } from "sente-gomoku";
import { Module } from "sente-gomoku/module";
import { App } from "./app";
import { Game } from "./engine/game";
import { load } from "./offline/files";
import { loadSettings } from "./settings";
import { Page } from "./views/page";
import { LANGUAGES } from "./words";

function isTyping(event: Event): boolean {
  return (
    event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox])")
  );
}

function shortcut(app: App, event: KeyboardEvent): (() => void) | undefined {
  const { depth, line } = app.game.view;
  const back = () => app.go(depth - 1);
  const forward = () => app.go(depth + 1);
  if (event.ctrlKey || event.metaKey) {
    const key = event.key.toLowerCase();
    const redoes = key === "y" || (key === "z" && event.shiftKey);
    return redoes ? () => app.travel("redo") : key === "z" ? () => app.travel("undo") : undefined;
  }
  const actions: Record<string, () => void> = {
    ArrowLeft: back,
    PageUp: back,
    ArrowRight: forward,
    PageDown: forward,
    Home: () => app.go(0),
    End: () => app.go(line.length),
    Escape: () => app.tabEngine.busy && app.stop(),
  };
  // Where there is no variation, these two scroll the page.
  if (line[depth - 1]?.variations.length) {
    actions.ArrowUp = () => app.sidestep(-1);
    actions.ArrowDown = () => app.sidestep(1);
  }
  return event.altKey ? undefined : actions[event.key];
}

function receive(app: App, event: Event, data: DataTransfer | null): void {
  const file = data?.files.item(0);
  const text = data?.getData("text/plain");
  if (file) {
    event.preventDefault();
    void app.openFile(file);
  } else if (text && !isTyping(event)) {
    event.preventDefault();
    app.opener.openText(text);
  }
}

function listen(app: App): void {
  addEventListener("keydown", (event) => {
    const action = event.defaultPrevented || app.dialog || isTyping(event) ? undefined : shortcut(app, event);
    if (action) {
      event.preventDefault();
      action();
    }
  });
  addEventListener("paste", (event) => receive(app, event, event.clipboardData));
  addEventListener("drop", (event) => receive(app, event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("hashchange", () => app.opener.followLink());
  addEventListener("pagehide", () => app.rescue());
  addEventListener("beforeunload", (event) => app.rescue() || event.preventDefault());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      void app.opener.catchUp();
    }
    // Another tab may have changed the book meanwhile.
    if (!document.hidden && app.session.tab === "book") {
      app.update();
    }
  });
}

function draw(app: App, root: HTMLElement): void {
  document.documentElement.lang = app.words.tag;
  document.documentElement.dataset.theme = app.settings.theme;
  document.title = app.words.title;
  render(<Page app={app} />, root);
}

async function start(root: HTMLElement): Promise<void> {
  const loader = new Loader(load);
  const game = new Game(await Module.start(await loader.code("game.wasm")));
  // Nothing is drawn, and so nothing can be done, before the stored game is there.
  let due = true;
  const app = new App(game, loader, () => {
    if (!due) {
      due = true;
      queueMicrotask(() => {
        due = false;
        draw(app, root);
      });
    }
  });
  await app.opener.start();
  listen(app);
  due = false;
  app.redraw();
  // After the engine, which would otherwise be fetched twice.
  await app.engine.warmUp(game.view.position.rule);
  void app.installation.start();
}

start(document.body).catch((error: Error) => {
  const words = LANGUAGES[loadSettings().language];
  render(<p role="alert">{words.cannotStart(error.message)}</p>, document.body);
});
