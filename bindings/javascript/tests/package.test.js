// Runs in Node.js against the installed tarball.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkProof, Engine, Game, Loader, Opening, SenteError } from "sente-gomoku";

const QUIET = "h8 i9 j6 g10";
const refusal = (words) => (error) => error instanceof SenteError && error.message.includes(words);

test("a game follows its rule", async () => {
  const game = await Game.create({ rule: "renju", moves: "G8 a1 i8 a3 h7 a5 h9 a7" });
  assert.deepEqual([game.turn, game.result, game.forbiddenPoints], ["black", null, ["h8"]]);
  assert.equal(game.legalMoves.length, 225 - 8 - 1);
  assert.throws(() => game.play("h8"), refusal("h8 is forbidden"));
  assert.throws(() => game.play("z1"), refusal("off the 15 x 15"));
  const copy = game.copy();
  game.undo();
  assert.deepEqual([game.moves.length, copy.moves.length, game.moves[0]], [7, 8, "g8"]);
  assert.equal((await Game.create({ size: [5, 9], moves: "a1 b1 a2 b2 a3 b3 a4 b4 a5" })).result, "black");
  await assert.rejects(Game.create({ size: 27 }), refusal("from 5 to 26"));
});

test("a record keeps the set-up, the moves and the names", async () => {
  const stones = [{ point: "c3", side: "white" }];
  const game = await Game.create({ rule: "caro", stones, turn: "white", moves: ["d4", "pass"] });
  game.tags.PB = "<Åsa]";
  const [read, other] = await Game.readAll(`${game.write()}(;GM[4]SZ[15]RU[renju];B[hh])`);
  assert.deepEqual([read.position, read.moves, read.tags], [game.position, game.moves, game.tags]);
  assert.match(other.write("svg"), /<svg/);
  const notes = [];
  await Game.read(new TextEncoder().encode(QUIET), { onNote: (note) => notes.push(note) });
  assert.match(notes.join(), /freestyle is assumed/);
  assert.equal((await Game.read("g8 a1 i8 a3 h7 a5 h9 a7 h8", { rule: "renju" })).result, "white");
  await assert.rejects(Game.read("no game"), refusal("cannot read"));
});

test("questions are answered in turn, and a refusal spoils no other", async () => {
  const engine = new Engine();
  const game = await Game.create({ moves: QUIET });
  const [first, , second, , { policy }] = await Promise.all([
    engine.search(game, { nodes: 3000 }),
    engine.clear(),
    engine.search(game, { nodes: 3000 }),
    assert.rejects(engine.ask("move", { position: game.position, options: { level: 11 } }), refusal("level")),
    engine.evaluate(game),
  ]);
  assert.deepEqual(first, second);
  assert.ok(first.nodes >= 3000 && game.legalMoves.includes(first.move));
  assert.ok(Math.abs(policy.flat().reduce((sum, chance) => sum + chance) - 1) < 1e-3);
  assert.equal(policy[7][7], 0);
});

test("a signal ends an endless analysis, and the engine goes on", async () => {
  const engine = new Engine();
  const game = await Game.create({ rule: "renju", moves: "h7 g7 h8 h9 i9 i7 i10 i11 j10 j7" });
  const quiet = await Game.create({ rule: "renju", moves: QUIET });
  const controller = new AbortController();
  const { signal } = controller;
  const endless = engine.analyse(quiet, { ms: Infinity, signal, onProgress: () => controller.abort() });
  const solved = engine.solve(game, { ms: Infinity });
  await assert.rejects(endless, { name: "AbortError" });
  await assert.rejects(engine.search(quiet, { signal }), { name: "AbortError" });
  await checkProof((await solved).proof.sgf);
  await assert.rejects(checkProof("(;GM[4]SZ[15]RU[renju]AB[hh]PL[B];B[hj])"), refusal("hole"));
  const open = engine.search(quiet, { ms: Infinity });
  engine.close();
  await assert.rejects(open, { name: "AbortError" });
});

test("an opening follows its rule, and its record keeps the decisions", async () => {
  const opening = await Opening.create("soosorv-8");
  assert.deepEqual([opening.step, opening.actor, opening.allowed], ["stone", 0, ["h8"]]);
  assert.throws(() => opening.act("h8", "h10"), refusal("central 3 x 3"));
  opening.act("h8", "h9", "h6", "swap", "h10", 2, "keep", "g7");
  assert.deepEqual([opening.step, opening.actor, opening.black, opening.offersDue], ["offer", 1, 1, 1]);
  assert.throws(() => opening.act("i7"), refusal("symmetric to the offer g7"));
  opening.act("j8", "g7");
  assert.deepEqual([opening.step, opening.actor, opening.offers], [null, null, ["g7", "j8"]]);
  const { moves, tags } = await Game.read(opening.game().write("json"));
  assert.deepEqual(moves, ["h8", "h9", "h6", "h10", "g7"]);
  assert.deepEqual([tags.OR, tags.OA], ["soosorv-8", "h8 h9 h6 swap h10 2 keep g7 j8 g7"]);
  await assert.rejects(new Engine().decide(opening), refusal("the opening is over"));
  await assert.rejects(Opening.create("rif", { size: 9 }), refusal("at least 13 x 13"));
  await assert.rejects(Opening.create("sakata"), refusal("no opening rule"));
});

test("the engine advises on every opening rule, and plays it out", async () => {
  const engine = new Engine({ seed: 1 });
  for (const rule of ["pro", "long-pro", "swap", "swap2", "rif", "yamaguchi", "soosorv-3", "taraguchi-10"]) {
    const opening = await Opening.create(rule);
    while (opening.step) {
      const { options } = await engine.advise(opening, { nodes: 500 });
      assert.ok(options.length > 0 && options.every(({ action }) => opening.allowed.includes(action)), rule);
      opening.act(...(await engine.decide(opening, { nodes: 500 })));
    }
    assert.ok(opening.game().moves.length >= 3, rule);
  }
});

test("a file that cannot be had is an error", async () => {
  const engine = new Engine({}, new Loader(() => Promise.reject(new Error("offline"))));
  await assert.rejects(engine.search(await Game.create()), /offline/);
});
