// Version 1 kept one game and the settings in localStorage.
import type { Game, Snapshot } from "../engine/game";
import { newMatch, type Match } from "../match";
import { hasStoredSettings, settingsFrom, storeSettings } from "../settings";
import { newClaim, summaryOf, TABS } from "./entry";
import type { Library } from "./library";
import { local } from "./local";

const KEY = "sente-board";
const UNREAD_KEY = `${KEY}-unread`;

interface Version1 {
  format: unknown;
  version: unknown;
  settings?: { activity?: unknown };
  record: Snapshot;
  match?: Partial<Match>;
}

async function convert(old: Version1, game: Game, library: Library): Promise<boolean> {
  if (old.format !== KEY || old.version !== 1) {
    throw new Error(`${String(old.format)} ${String(old.version)} ≠ ${KEY} 1`);
  }
  const settings = settingsFrom(old.settings);
  if (!hasStoredSettings()) {
    storeSettings(settings);
  }
  game.restore(old.record);
  if (game.isBlank) {
    return true;
  }
  const { own, paused, swap2, settled } = old.match ?? {};
  const match = newMatch(settings, {
    own: own === true,
    paused: paused === true,
    swap2: swap2 === "proposal" || swap2 === "counter" ? swap2 : "none",
    settled: Math.max(0, Number(settled) || 0),
  });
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
