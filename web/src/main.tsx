// Starts the page, and listens for what can happen anywhere on it.
import { render } from "preact";
import { App } from "./app";
import { Game } from "./game";
import { compile, Module } from "./module";
import { settingsFrom } from "./settings";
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
    const undo = app.settings.activity === "play" ? () => app.activities.play.undo() : back;
    return event.key === "z" ? undo : undefined;
  }
  const actions: Record<string, () => void> = {
    ArrowLeft: back,
    PageUp: back,
    ArrowRight: forward,
    PageDown: forward,
    Home: () => app.go(0),
    End: () => app.go(line.length),
    Escape: () => (app.engine.busy ? app.stop() : app.tell(null)),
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
    app.openText(text);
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
  addEventListener("hashchange", () => app.followLink());
  addEventListener("pagehide", () => app.flush());
  document.addEventListener("visibilitychange", () => app.flush());
}

function draw(app: App, root: HTMLElement): void {
  document.documentElement.lang = app.words.tag;
  document.documentElement.dataset.theme = app.settings.theme;
  document.title = app.words.title;
  render(<Page app={app} />, root);
}

async function start(root: HTMLElement): Promise<void> {
  const game = new Game(await Module.start(await compile("game.wasm")));
  let drawn = true;
  const app = new App(game, () => {
    if (drawn) {
      drawn = false;
      queueMicrotask(() => {
        drawn = true;
        draw(app, root);
      });
    }
  });
  listen(app);
  app.start();
}

start(document.body).catch((error: Error) => {
  const words = LANGUAGES[settingsFrom().language];
  render(<p role="alert">{words.cannotStart(error.message)}</p>, document.body);
});
