// What survives a reload.
import type { Match } from "./activities/play";
import type { Snapshot } from "./game";
import type { Settings } from "./settings";

export interface Saved {
  settings: Settings;
  record: Snapshot;
  match: Match;
}

const FORMAT = "sente-board";
const VERSION = 1;
const KEY = FORMAT;
const UNREAD_KEY = `${FORMAT}-unread`;

// Browsers that forbid storage throw at the mere mention of it.
function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Null on a first visit. Throws if the data is damaged or from a later version. */
export function load(): Saved | null {
  const text = stored();
  if (text === null) {
    return null;
  }
  const data = JSON.parse(text) as Saved & { format: unknown; version: unknown };
  if (data.format !== FORMAT || data.version !== VERSION) {
    throw new Error(`${String(data.format)} ${String(data.version)} ≠ ${FORMAT} ${VERSION}`);
  }
  return data;
}

function put(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Keeps data that could not be read from being overwritten. */
export function setAside(): void {
  put(UNREAD_KEY, stored() ?? "");
}

/** False if the browser refuses. */
export function save(saved: Saved): boolean {
  return put(KEY, JSON.stringify({ format: FORMAT, version: VERSION, ...saved }));
}
