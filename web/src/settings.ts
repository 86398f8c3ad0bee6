// What the user has chosen. Each setting takes one of a list of values, which also fills its control.
import { type OpeningRule, RULES } from "./engine/messages";
import { local } from "./storage/local";

const FORMAT = "sente-board-settings";
const VERSION = 2;

export const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"] as const;
export const STRATEGIES = ["classic", "pattern", "minimax", "mcts", "random"] as const;
const SEATS = ["human", ...LEVELS, ...STRATEGIES] as const;
const SWITCH = [false, true];
const SIZES = Array.from({ length: 22 }, (_, index) => 5 + index);

export type Seat = (typeof SEATS)[number];

export const CHOICES = {
  language: ["en", "zh"],
  theme: ["system", "light", "dark"],
  encoding: [
    "utf-8",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
    "windows-1250",
    "windows-1251",
    "koi8-r",
    "windows-1252",
    "windows-1257",
    "windows-1258",
  ],
  numbers: SWITCH,
  confirm: SWITCH,
  rule: RULES,
  size: SIZES,
  opening: ["free", "pro", "long-pro", "swap", "swap2", "rif", "yamaguchi", "soosorv", "taraguchi-10"],
  /** Soosõrv's N. */
  mostOffers: Array.from({ length: 32 }, (_, index) => 1 + index),
  black: SEATS,
  white: SEATS,
  moveSeconds: [0.2, 1, 3, 10, 30],
  lines: [1, 2, 3, 5, 8, 12, 16],
  analysisSeconds: [3, 30, 300, 3600],
  heat: SWITCH,
  /** In the book. Null until the book is first opened, so that a visit does not load it unasked. */
  keepsAnalysis: [null, false, true],
  solveSeconds: [3, 10, 60, 600],
  reviewNodes: [20_000, 200_000, 1_000_000],
} as const;

export type Settings = { -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export type OpeningChoice = Pick<Settings, "opening" | "mostOffers">;

export function openingRuleOf({ opening, mostOffers }: OpeningChoice): OpeningRule {
  return opening === "soosorv" ? `soosorv-${mostOffers}` : opening;
}

export function openingChoiceOf(rule: OpeningRule): Pick<Settings, "opening"> & Partial<OpeningChoice> {
  const most = /^soosorv-(\d+)$/.exec(rule)?.[1];
  return most ? { opening: "soosorv", mostOffers: Number(most) } : { opening: rule as Settings["opening"] };
}

function defaults(): Settings {
  return {
    language: navigator.language.startsWith("zh") ? "zh" : "en",
    theme: "system",
    encoding: "utf-8",
    numbers: false,
    confirm: false,
    rule: "freestyle",
    size: 15,
    opening: "free",
    mostOffers: 8,
    black: "human",
    white: "3",
    moveSeconds: 1,
    lines: 3,
    analysisSeconds: 30,
    heat: false,
    keepsAnalysis: null,
    solveSeconds: 10,
    reviewNodes: 200_000,
  };
}

/** The defaults, with each saved value that is still a choice. */
export function settingsFrom(saved: object = {}): Settings {
  const choices: Record<string, readonly unknown[]> = CHOICES;
  const valid = Object.entries(saved).filter(
    ([name, value]) => Object.hasOwn(choices, name) && choices[name].includes(value),
  );
  return { ...defaults(), ...Object.fromEntries(valid) };
}

function stored(): { version?: unknown; settings?: object } | null {
  return local.getJson(FORMAT) as object | null;
}

export function hasStoredSettings(): boolean {
  return stored() !== null;
}

export function loadSettings(): Settings {
  return settingsFrom(stored()?.settings ?? {});
}

/** Only what has changed, so that another tab's choices stay. */
export function storeSettings(changes: Partial<Settings>): void {
  const settings = { ...stored()?.settings, ...changes };
  local.set(FORMAT, JSON.stringify({ format: FORMAT, version: VERSION, settings }));
}
