// A position in the part of an address that no server sees: #v=1&rule=renju&size=15&moves=h8,i9
import { SenteError } from "sente-gomoku";
import type { Game, Reading } from "./engine/game";
import type { Side } from "./engine/messages";
import type { Words } from "./words";

// Version 2 adds the last two. A link without them says 1, so that older copies of the page open it.
const VERSIONS = ["1", "2"];
const FIELDS = ["v", "rule", "size", "black", "white", "side", "moves", "opening", "actions"];
const MAX_LENGTH = 20_000;
// The reader speaks of files: a link has no lines, and no part of a bad one is kept.
const FILE_TALK = /^line 1: |_stones|; the game is kept.*| and is left out$/g;

export function linkTo(game: Game): string {
  const { position, moves } = game.movePath(false);
  const stones = (side: Side) =>
    position.stones.filter((stone) => stone.side === side).map((stone) => stone.point);
  const { opening, line, depth } = game.view;
  const fromStart =
    position.stones.length === 0 && moves.length === line.slice(0, depth).filter(({ move }) => move).length;
  const ruled = fromStart && opening.rule !== "free";
  const fields = {
    v: VERSIONS[Number(ruled)],
    rule: position.rule,
    size: position.width === position.height ? `${position.width}` : `${position.width}x${position.height}`,
    black: stones("black").join(),
    white: stones("white").join(),
    side: position.stones.length > 0 || position.side === "white" ? position.side : "",
    moves: moves.join(),
    opening: ruled ? opening.rule : "",
    actions: ruled ? opening.actions.slice(0, opening.known).join() : "",
  };
  const url = new URL(location.href);
  url.hash = Object.entries(fields)
    .filter(([, value]) => value)
    .map((field) => field.join("="))
    .join("&");
  return url.href;
}

/** Puts the link into Sente's JSON for games, and leaves the judging of it to that reader. */
export function openLink(game: Game, fragment: string, words: Words): Reading {
  if (fragment.length > MAX_LENGTH) {
    throw new SenteError(words.linkTooLong);
  }
  const fields = new URLSearchParams(fragment);
  const stranger = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (stranger !== undefined) {
    throw new SenteError(words.linkField(stranger.slice(0, 40)));
  }
  const version = fields.get("v") ?? VERSIONS[0];
  if (!VERSIONS.includes(version)) {
    throw new SenteError(words.linkVersion(version.slice(0, 40)));
  }
  const side = fields.get("side") ?? undefined;
  if (side !== undefined && side !== "black" && side !== "white") {
    throw new SenteError(words.linkSide);
  }
  const list = (name: string) => fields.get(name)?.match(/[^\s,]+/g) ?? undefined;
  const shared = list("black")?.find((point) => list("white")?.includes(point));
  if (shared) {
    throw new SenteError(words.linkClash(shared.slice(0, 40)));
  }
  const [width, height = width] = (fields.get("size") ?? "15").split("x").map((text) => Number(text) || text);
  const record = {
    rule: fields.get("rule") ?? "freestyle",
    width,
    height,
    black_stones: list("black"),
    white_stones: list("white"),
    side,
    moves: list("moves") ?? [],
    OR: fields.get("opening") ?? undefined,
    OA: list("actions")?.join(" "),
  };
  try {
    return game.open(".json", new TextEncoder().encode(JSON.stringify(record)), { flawless: true });
  } catch (error) {
    throw error instanceof SenteError ? new SenteError(error.message.replace(FILE_TALK, "")) : error;
  }
}
