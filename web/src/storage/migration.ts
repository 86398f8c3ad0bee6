// Version 1 kept one game and the settings in localStorage.
import { SenteError } from "sente-gomoku";
import type { Game, Snapshot } from "../engine/game";
import { newMatch } from "../match";
import { hasStoredSettings, settingsFrom, storeSettings } from "../settings";
import { newClaim, summaryOf, TABS } from "./entry";
import type { Library } from "./library";
import { local } from "./local";

const KEY = "sente-board";
const UNREAD_KEY = `${KEY}-unread`;

interface Version1 {
  format: unknown;
  version: unknown;
  settings?: { activity?: unknown; swap2?: unknown };
  record: Snapshot;
  match?: {
    own?: unknown;
    paused?: unknown;
    /** The stage of a Swap2 in progress: "proposal", or "counter" once two more stones were chosen. */
    swap2?: unknown;
    /** The stones of one that is finished. Who swapped was not kept, only who has which colour. */
    settled?: unknown;
  };
}

// Version 1 went on from the end of the line in hand, and gave Swap2 up if the line no longer fitted.
function convertSwap2(game: Game, { swap2, settled }: NonNullable<Version1["match"]>): void {
  const inProgress = swap2 === "proposal" || swap2 === "counter";
  if (!inProgress && !settled) {
    return;
  }
  const before = game.snapshot();
  game.setOpeningRule("swap2");
  game.go(game.view.line.length);
  const actions = game.view.line.map(({ move }) => move ?? "");
  try {
    if (inProgress) {
      actions.splice(3, 0, ...(swap2 === "counter" ? ["add"] : []));
      game.decide(actions);
    } else if (game.view.opening.in_force) {
      // The colours are settled, and must not be asked for again.
      game.setOpeningRule(null);
    }
    game.go(before.depth);
  } catch (error) {
    if (!(error instanceof SenteError)) {
      throw error;
    }
    game.restore(before);
  }
}

async function convert(old: Version1, game: Game, library: Library): Promise<boolean> {
  if (old.format !== KEY || old.version !== 1) {
    throw new Error(`${String(old.format)} ${String(old.version)} ≠ ${KEY} 1`);
  }
  const settings = settingsFrom({ ...old.settings, opening: old.settings?.swap2 ? "swap2" : "free" });
  if (!hasStoredSettings()) {
    storeSettings(settings);
  }
  game.restore(old.record);
  if (game.isBlank) {
    return true;
  }
  convertSwap2(game, old.match ?? {});
  const match = newMatch(settings, { own: old.match?.own === true, paused: old.match?.paused === true });
  const tab = TABS.find((name) => name === old.settings?.activity) ?? "play";
  // With a fixed id, two tabs that migrate at once make one entry.
  const claim = newClaim({ id: "version-1" });
  await library.save(
    claim,
    { record: game.snapshot(), match, reviews: [], proofs: [], tab, summary: summaryOf(game) },
    true,
  );
  return !library.unsaved.includes(claim.id);
}

/** The old data goes only once it is safe elsewhere. Returns why it could not be read, if so. */
export async function migrate(game: Game, library: Library): Promise<string | null> {
  const text = local.get(KEY);
  try {
    if (text !== null && (await convert(JSON.parse(text) as Version1, game, library))) {
      local.remove(KEY);
    }
    return null;
  } catch (error) {
    if (local.set(UNREAD_KEY, text ?? "")) {
      local.remove(KEY);
    }
    return (error as Error).message;
  }
}
