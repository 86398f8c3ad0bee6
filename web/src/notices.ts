// What the page has to say, derived from its state, so that no notice outlasts its cause.
import type { App } from "./app";
import { failureText } from "./words";

export interface Notice {
  text: string;
  details?: string[];
  failed?: boolean;
  action?: { label: string; run(): void };
  dismiss?(): void;
}

export function noticesOf(app: App): Notice[] {
  const { words, library, installation } = app;
  const { failure } = app.tabEngine;
  const { book } = app.activities.book;
  // One that has lapsed must not come back with its situation.
  const remark = (app.remark = app.remark?.holds() ? app.remark : null);
  const dismiss = () => {
    app.remark = null;
    app.redraw();
  };
  const unsaved = library.unsaved.length;
  const showGames = { label: words.dialogs.games, run: () => app.show("games") };
  return [
    remark && { ...remark, text: remark.text(words), dismiss },
    unsaved > 0 && {
      text: words.cannotKeep(unsaved),
      failed: true,
      action: app.dialog ? undefined : showGames,
    },
    book.refusal && { text: words.bookRefused(failureText(words, book.refusal)), failed: true },
    book.volatile && !app.dialog && app.session.tab === "book" && { text: words.bookVolatile, failed: true },
    !app.dialog &&
      failure && {
        text: (failure.loading ? words.cannotLoad : words.engineFailed)(failure.cause),
        failed: true,
      },
    !app.dialog &&
      installation.outdated && {
        text: words.outdated,
        action: { label: words.reload, run: () => installation.update() },
      },
  ].filter((notice) => !!notice);
}
