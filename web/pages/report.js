import { boardParts, shape } from "./board.js";

// Draws the match report from the JSON in the page. Names and messages only ever become text nodes.

/**
 * @typedef {{wins: number, draws: number, losses: number, rate: number}} Score
 * @typedef {{elo: number, low: number | null, high: number | null}} Estimate
 * @typedef {{name: string, rating: Estimate, score: Score, as_black: Score, as_white: Score,
 *   faults: Record<string, number>, moves: number, mean_ms: number, longest_ms: number, late_moves: number,
 *   complaints: number, games_over_memory: number, stray_lines: number, control_bytes: number, peak_memory: number}} Engine
 * @typedef {{engine: string, ending: string, games: number, flag: string | null}} Forfeit
 * @typedef {{first: string, second: string, score: Score, lead: Estimate, p_value: number, pentanomial: number[],
 *   repeated_pairs: number, openings: number, effective_pairs: number, forfeits: Forfeit[]}} Pairing
 * @typedef {{elo0: number, elo1: number, llr: number, lower: number, upper: number, verdict: string,
 *   exhausted: boolean}} Sprt
 * @typedef {{turn: number, match: number, increment: number, nodes: number, depth: number}} Limits
 * @typedef {Limits & {rule: string, size: number, engines: Partial<Limits>[]}} Settings
 * @typedef {{games: number, distinct_games: number, planned_games: number, complete: boolean, black: Score,
 *   pairings: Pairing[], sprt?: Sprt, engines: Engine[], settings: Settings}} Results
 * @typedef {{game: number, black: {name: string}, white: {name: string}, result: "black" | "white" | "draw",
 *   ending: string, reason: string, opening_length: number, moves: string, ms: number[],
 *   evaluations?: (number | string | null)[], messages?: string[]}} Game
 * @typedef {{games: number, ratings: Estimate[]}} Moment
 * @typedef {{x: number, y: number, low?: number | null, high?: number | null}} Sample
 * @typedef {{name: string, samples: Sample[]}} Series
 */

const SERIES_COLOURS = 8;
const GAMES_PER_PAGE = 500;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{results: Results, history: Moment[], games: Game[]}} */
const { results, history, games } = JSON.parse(byId("data").textContent ?? "");
const { settings, engines } = results;
const isDuel = engines.length === 2;

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {(string | HTMLElement)[]} cells
 * @param {"td" | "th"} tag
 */
function row(cells, tag = "td") {
  const node = document.createElement("tr");
  node.append(...cells.map((cell) => (typeof cell === "string" ? element(tag, cell) : cell)));
  return node;
}

// Figures as text

/** @param {number} value */
function signed(value) {
  const whole = Math.round(value);
  return whole < 0 ? `−${-whole}` : `+${whole}`;
}

/** @param {Estimate} estimate */
function intervalText({ low, high }) {
  return `${low === null ? "−∞" : signed(low)} to ${high === null ? "+∞" : signed(high)}`;
}

/** @param {Score} score */
function scoreText({ wins, draws, losses }) {
  return `+${wins} =${draws} −${losses}`;
}

/** @param {Score} score */
function rateText({ rate }) {
  return `${(100 * rate).toFixed(1)}%`;
}

/** @param {number} ms */
function timeText(ms) {
  return ms < 1000 ? `${Number(ms.toPrecision(3))} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

/** @param {Limits} limits */
function limitsText({ turn, match, increment, nodes, depth }) {
  const parts = [
    `${timeText(turn)} a move`,
    match && `${timeText(match)}${increment ? ` + ${timeText(increment)}` : ""} a game`,
    nodes && `${nodes} nodes`,
    depth && `depth ${depth}`,
  ];
  return parts.filter(Boolean).join(", ");
}

// The heading and the tables

/** @param {Sprt} sprt */
function sprtText({ elo0, elo1, llr, lower, upper, verdict, exhausted }) {
  const outcome = { elo0: `failed, ${elo0} Elo accepted`, elo1: `passed, ${elo1} Elo accepted` }[verdict];
  const ratio = `LLR ${llr.toFixed(2)} with bounds ${lower.toFixed(2)} and ${upper.toFixed(2)}`;
  const open = exhausted ? "undecided, since the games only repeat" : "undecided";
  return `SPRT of ${elo0} against ${elo1} Elo: ${outcome ?? open} (${ratio})`;
}

/** @param {Pairing} pairing */
function duelText({ first, score, lead, p_value }) {
  const chance = p_value < 1e-4 ? "p < 0.0001" : `p = ${Number(p_value.toPrecision(2))}`;
  return `${first} scores ${rateText(score)}: ${signed(lead.elo)} Elo (95%: ${intervalText(lead)}), ${chance}`;
}

/** @param {Pairing} pairing */
function discountText({ first, second, pentanomial, repeated_pairs, openings, effective_pairs }) {
  const distinct = pentanomial.reduce((sum, count) => sum + count);
  const worth = `${distinct} distinct, worth ${Math.round(effective_pairs)} independent ones; openings: ${openings}`;
  const whose = isDuel ? "Pairs" : `Pairs of ${first} and ${second}`;
  return repeated_pairs || openings < distinct ? `${whose}: ${distinct + repeated_pairs} played, ${worth}` : "";
}

/** @param {Pairing} pairing */
function forfeitTexts({ first, second, forfeits }) {
  return forfeits.map(({ engine, ending, games: count, flag }) => {
    const against = isDuel ? "" : ` to ${engine === first ? second : first}`;
    return `${engine} forfeited ${count}${against} by ${ending}${flag ? ` (see ${flag})` : ""}`;
  });
}

function showHeading() {
  const title = isDuel ? `${engines[0].name} against ${engines[1].name}` : `Match of ${engines.length} engines`;
  document.title = byId("title").textContent = title;
  const limits = new Set(settings.engines.map((own) => limitsText({ ...settings, ...own })));
  byId("conditions").textContent = [
    `${settings.rule} ${settings.size} × ${settings.size}`,
    limits.size === 1 ? [...limits][0] : "limits by engine",
    `${results.games}${results.complete ? "" : ` of ${results.planned_games}`} games`,
    `${results.distinct_games} distinct`,
    `Black scores ${rateText(results.black)}`,
  ].join(" · ");
  const lines = [isDuel && results.games && duelText(results.pairings[0]), results.sprt && sprtText(results.sprt)];
  byId("headline").textContent = [...lines, ...results.pairings.map(discountText)].filter(Boolean).join("\n");
  byId("headline").append(...results.pairings.flatMap(forfeitTexts).map((text) => element("div", text, "bad")));
}

/**
 * @param {Engine} engine
 * @param {Engine} opponent
 */
function crossCell(engine, opponent) {
  for (const { first, second, score } of results.pairings) {
    const forwards = first === engine.name && second === opponent.name;
    if (forwards || (first === opponent.name && second === engine.name)) {
      const own = forwards ? score : { ...score, wins: score.losses, losses: score.wins };
      return element("td", scoreText(own), ["bad", "", "good"][Math.sign(own.wins - own.losses) + 1]);
    }
  }
  return element("td", "·", "quiet");
}

function showCrossTable() {
  const ranked = [...engines].sort((a, b) => b.rating.elo - a.rating.elo);
  // Of two engines, the heading has the difference, which ratings around a mean would only halve.
  const ratingHeads = isDuel ? [] : ["Elo", "95%"];
  byId("cross").append(
    row(["", ...ratingHeads, "Score", ...ranked.map(({ name }) => name)], "th"),
    ...ranked.map((engine) =>
      row([
        engine.name,
        ...(isDuel ? [] : [signed(engine.rating.elo), intervalText(engine.rating)]),
        rateText(engine.score),
        ...ranked.map((opponent) => crossCell(engine, opponent)),
      ]),
    ),
  );
}

/** @param {Engine} engine */
function faultsCell({ faults }) {
  const counts = Object.entries(faults).filter(([, count]) => count > 0);
  const text = counts.map(([kind, count]) => `${kind} ${count}`).join(", ");
  return element("td", text || "none", text ? "bad" : "");
}

function showEngines() {
  /** @type {[string, (engine: Engine, index: number) => string | HTMLElement][]} */
  const measures = [
    ["Limits", (_, index) => limitsText({ ...settings, ...settings.engines[index] })],
    ["As Black", (engine) => scoreText(engine.as_black)],
    ["As White", (engine) => scoreText(engine.as_white)],
    ["Mean move", (engine) => timeText(engine.mean_ms)],
    ["Longest move", (engine) => timeText(engine.longest_ms)],
    ["Late moves", (engine) => `${engine.late_moves} of ${engine.moves}`],
    ["Peak memory", ({ peak_memory }) => (peak_memory ? `${(peak_memory / 2 ** 20).toFixed(1)} MiB` : "unknown")],
    ["Games over memory", (engine) => String(engine.games_over_memory)],
    ["Faults", faultsCell],
    ["Errors and complaints", ({ complaints }) => element("td", String(complaints), complaints ? "bad" : "")],
    ["Stray lines", (engine) => String(engine.stray_lines)],
    ["Control bytes", (engine) => String(engine.control_bytes)],
  ];
  byId("engines").append(
    row(["", ...engines.map(({ name }) => name)], "th"),
    ...measures.map(([label, measure]) => row([label, ...engines.map(measure)])),
  );
}

// Charts

/**
 * Round values that span the range.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const rough = Math.max(high - low, 1) / 5;
  const unit = Math.max(1, 10 ** Math.floor(Math.log10(rough)));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

/**
 * @param {number[]} marks
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number} a value's place, kept between `from` and `to`
 */
function scale(marks, from, to) {
  const [low, high] = [marks[0], marks[marks.length - 1]];
  return (value) => from + (to - from) * Math.min(Math.max((value - low) / (high - low), 0), 1);
}

/** @param {number} index */
function seriesStyle(index) {
  return `--series: var(--series-${index % SERIES_COLOURS})`;
}

/**
 * @param {HTMLElement} target
 * @param {Series[]} allSeries
 * @param {{x: string, y: string}} units
 */
function drawChart(target, allSeries, units) {
  const samples = allSeries.flatMap((series) => series.samples);
  if (samples.length === 0) {
    target.append(element("p", "Too few games.", "quiet"));
    return;
  }
  const width = Math.max(target.clientWidth, 320);
  const box = { width, height: 200, left: 48, right: width - 20, top: 22, bottom: 164 };
  const lastX = Math.max(...samples.map(({ x }) => x));
  // The first estimates swing wildly, and would flatten the rest if they set the scale.
  const settled = samples.filter(({ x, low }) => low === undefined || x >= lastX / 4);
  const heights = settled.flatMap(({ y, low, high }) => [y, low ?? y, high ?? y]);
  const xMarks = ticks(0, lastX);
  const yMarks = ticks(Math.min(0, ...heights), Math.max(0, ...heights));
  const toX = scale([0, lastX], box.left, box.right);
  const toY = scale(yMarks, box.bottom, box.top);
  const at = (/** @type {number} */ x, /** @type {number} */ y) => `${toX(x).toFixed(1)},${toY(y).toFixed(1)}`;

  const chart = shape("svg", { class: "chart", viewBox: `0 0 ${box.width} ${box.height}`, role: "img" });
  chart.append(shape("title", {}, `${units.y} by ${units.x}`));
  for (const mark of yMarks) {
    const y = toY(mark);
    chart.append(
      shape("line", { class: mark ? "grid" : "zero", x1: box.left, x2: box.right, y1: y, y2: y }),
      shape("text", { x: box.left - 6, y: y + 4, "text-anchor": "end" }, String(mark).replace("-", "−")),
    );
  }
  for (const mark of xMarks.filter((value) => value <= lastX)) {
    chart.append(shape("text", { x: toX(mark), y: box.bottom + 16, "text-anchor": "middle" }, String(mark)));
  }
  chart.append(
    shape("text", { x: box.left - 6, y: 11, "text-anchor": "end" }, units.y),
    shape("text", { x: (box.left + box.right) / 2, y: box.height - 4, "text-anchor": "middle" }, units.x),
  );

  const legend = element("div", "", "legend");
  allSeries.forEach(({ name, samples: own }, index) => {
    const style = seriesStyle(index);
    const banded = own.filter(({ low }) => low !== undefined);
    const upper = banded.map(({ x, high }) => at(x, high ?? Infinity));
    const lower = banded.map(({ x, low }) => at(x, low ?? -Infinity)).reverse();
    // Repeating the first point makes a line of one sample show as a dot.
    const line = [...own.slice(0, 1), ...own].map(({ x, y }) => at(x, y));
    chart.append(
      shape("polygon", { class: "band", style, points: [...upper, ...lower].join(" ") }),
      shape("polyline", { class: "line", style, points: line.join(" ") }),
    );
    legend.appendChild(element("span", name)).setAttribute("style", style);
  });
  target.append(chart, legend);
}

function showHistory() {
  const rated = isDuel ? [`lead of ${engines[0].name}, with its 95% interval`] : engines.map(({ name }) => name);
  const series = rated.map((name, index) => ({
    name,
    samples: history.map(({ games: x, ratings }) => {
      const { elo, low, high } = ratings[index];
      return isDuel ? { x, y: elo, low, high } : { x, y: elo };
    }),
  }));
  drawChart(byId("history"), series, { x: "games", y: "Elo" });
}

/** @param {string} name */
function timeSeries(name) {
  /** @type {{total: number, count: number}[]} */
  const turns = [];
  for (const { black, white, ms, opening_length } of games) {
    for (let ply = opening_length; ply < ms.length; ply++) {
      if ((ply % 2 ? white : black).name === name) {
        const turn = (turns[Math.floor((ply - opening_length) / 2)] ??= { total: 0, count: 0 });
        turn.total += ms[ply];
        turn.count++;
      }
    }
  }
  // The few longest games would add a long tail of noise.
  const common = turns.filter(({ count }) => count >= turns[0].count / 10);
  return { name, samples: common.map(({ total, count }, turn) => ({ x: turn + 1, y: total / count })) };
}

function showTimes() {
  const series = engines.map(({ name }) => timeSeries(name));
  drawChart(byId("times"), series, { x: "the engine's move after the opening", y: "ms" });
}

// Evaluations

/**
 * @param {Game} game
 * @param {number} ply
 */
function moverOf(game, ply) {
  return (ply % 2 ? game.white : game.black).name;
}

// Engines score in units of their own, so each is measured against the median size of its scores.
const usualScores = new Map(
  engines.map(({ name }) => {
    const own = games.flatMap((game) => game.evaluations?.filter((_, ply) => moverOf(game, ply) === name) ?? []);
    const sizes = Float64Array.from(own.flatMap((score) => (typeof score === "number" && score ? [Math.abs(score)] : [])));
    return [name, sizes.sort()[sizes.length >> 1] ?? 1];
  }),
);

/**
 * One side's view of each of its moves, from -1 for a lost game to 1 for a won one. Its usual score is 1/3.
 * @param {Game} game
 * @param {number} side 0 for Black
 */
function outlooks(game, side) {
  const usual = usualScores.get(moverOf(game, side)) ?? 1;
  return (game.evaluations ?? []).flatMap((score, ply) => {
    if (ply % 2 !== side || score === null) {
      return [];
    }
    const value = typeof score === "number" ? score / (Math.abs(score) + 2 * usual) : score.startsWith("-") ? -1 : 1;
    return [{ ply, value }];
  });
}

/**
 * The number of the loser's last move before its score fell for good below minus its usual size. If the loser gives
 * no scores, the winner's serve.
 * @param {Game} game
 * @returns {number | undefined} nothing if the score never turned
 */
function turningMove(game) {
  if (game.result === "draw") {
    return undefined;
  }
  const loser = game.result === "black" ? 1 : 0;
  const own = outlooks(game, loser);
  const views = own.length ? own : outlooks(game, 1 - loser).map(({ ply, value }) => ({ ply, value: -value }));
  const fallen = views[views.map(({ value }) => value >= -1 / 3).lastIndexOf(true) + 1];
  return fallen && Math.max(fallen.ply - (own.length ? 1 : 0), game.opening_length);
}

const turningMoves = new Map(games.map((game) => [game, turningMove(game)]));

/**
 * @param {Game} game
 * @param {number} count the moves on the board
 */
function drawEvaluations(game, count) {
  const target = byId("evaluations");
  target.replaceChildren();
  if (!game.evaluations) {
    return;
  }
  const width = Math.max(target.clientWidth, 320);
  const box = { left: 48, right: width - 8, top: 8, bottom: 88 };
  const toX = scale([0, game.ms.length], box.left, box.right);
  const toY = scale([-1, 1], box.bottom, box.top);
  const chart = shape("svg", { class: "chart", viewBox: `0 0 ${width} 96`, role: "img" });
  chart.append(shape("title", {}, "Each engine's evaluation by move; above the middle, Black leads"));
  ["White", "level", "Black"].forEach((label, index) => {
    const y = toY(index - 1);
    chart.append(
      shape("line", { class: index === 1 ? "zero" : "grid", x1: box.left, x2: box.right, y1: y, y2: y }),
      shape("text", { x: box.left - 6, y: y + 4, "text-anchor": "end" }, label),
    );
  });
  const legend = element("div", "", "legend");
  for (const side of [0, 1]) {
    const name = moverOf(game, side);
    const style = seriesStyle(engines.findIndex((engine) => engine.name === name));
    const points = outlooks(game, side).map(({ ply, value }) => `${toX(ply + 1)},${toY(side ? -value : value)}`);
    chart.append(shape("polyline", { class: "line", style, points: [...points.slice(0, 1), ...points].join(" ") }));
    legend.appendChild(element("span", name)).setAttribute("style", style);
  }
  for (const [kind, move] of Object.entries({ turn: turningMoves.get(game), cursor: count })) {
    if (move !== undefined) {
      chart.append(shape("line", { class: kind, x1: toX(move), x2: toX(move), y1: box.top, y2: box.bottom }));
    }
  }
  target.append(chart, legend);
  target.onclick = ({ clientX }) => {
    const { left, width: shownWidth } = target.getBoundingClientRect();
    const x = ((clientX - left) * width) / shownWidth;
    showMoves(Math.round(((x - box.left) / (box.right - box.left)) * game.ms.length));
  };
}

// Replay

/** @param {string[]} moves */
function drawBoard(moves) {
  const { viewBox, grid, stone } = boardParts(shape, { width: settings.size, height: settings.size });
  const stones = moves.map((move, ply) =>
    stone(move, ply % 2 ? "white" : "black", { number: ply + 1, last: ply === moves.length - 1 }),
  );
  const title = shape("title", {}, moves.join(" "));
  const board = shape("svg", { class: "board", viewBox, role: "img" }, title, ...grid(), ...stones);
  byId("board").replaceChildren(board);
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {string} point
 */
function moveText(game, ply, point) {
  if (ply < game.opening_length) {
    return `${ply + 1}. ${point} · opening`;
  }
  const evaluation = game.evaluations?.[ply] ?? null;
  const parts = [`${ply + 1}. ${point}`, moverOf(game, ply), timeText(game.ms[ply])];
  return [...parts, ...(evaluation === null ? [] : [`eval ${evaluation}`])].join(" · ");
}

const slider = /** @type {HTMLInputElement} */ (byId("ply"));

/** @type {Game | undefined} */
let shown;

/** @param {number} count */
function showMoves(count) {
  if (shown) {
    slider.value = String(count);
    const moves = shown.moves.split(" ").slice(0, slider.valueAsNumber);
    const ply = moves.length - 1;
    drawBoard(moves);
    drawEvaluations(shown, moves.length);
    byId("move").textContent = ply < 0 ? "" : moveText(shown, ply, moves[ply]);
    byId("message").textContent = shown.messages?.[ply] ?? "";
  }
}

/** @param {Game} game */
function showGame(game) {
  shown = game;
  byId("game-title").textContent = `Game ${game.game}: ${game.black.name} (Black), ${game.white.name} (White)`;
  const turn = turningMoves.get(game);
  byId("game-reason").textContent = game.reason + (turn === undefined ? "" : `; the score turned after move ${turn}`);
  slider.max = String(game.ms.length);
  showMoves(game.ms.length);
  byId("games").querySelector("[aria-current]")?.removeAttribute("aria-current");
  document.getElementById(`game-${game.game}`)?.setAttribute("aria-current", "true");
}

function connectReplay() {
  /** @type {[string, string, () => number][]} */
  const steps = [
    ["first", "Home", () => shown?.opening_length ?? 0],
    ["back", "ArrowLeft", () => slider.valueAsNumber - 1],
    ["forward", "ArrowRight", () => slider.valueAsNumber + 1],
    ["last", "End", () => Number(slider.max)],
  ];
  for (const [button, key, destination] of steps) {
    byId(button).addEventListener("click", () => showMoves(destination()));
    document.addEventListener("keydown", (event) => {
      if (event.key === key && !event.altKey && !event.metaKey && event.target !== byId("filter")) {
        event.preventDefault();
        showMoves(destination());
      }
    });
  }
  slider.addEventListener("input", () => showMoves(slider.valueAsNumber));
}

// The list of games

/** @param {Game} game */
function isFault({ ending }) {
  return ending in engines[0].faults;
}

/** @param {Game} game */
function gameRow(game) {
  const result = { black: "1–0", white: "0–1", draw: "½–½" }[game.result];
  const ending = element("td", game.ending, isFault(game) ? "bad" : "");
  const [moves, turn] = [String(game.ms.length), String(turningMoves.get(game) ?? "")];
  const node = row([String(game.game), game.black.name, game.white.name, result, moves, turn, ending]);
  node.id = `game-${game.game}`;
  node.tabIndex = 0;
  node.addEventListener("click", () => showGame(game));
  node.addEventListener("keydown", (event) => event.key === "Enter" && showGame(game));
  return node;
}

/** @returns {{label: string, accepts: (game: Game) => boolean, byTurn?: boolean}[]} */
function gameFilters() {
  /** @type {(game: Game) => string | undefined} */
  const loser = ({ result, black, white }) => ({ black: white.name, white: black.name, draw: undefined })[result];
  return [
    { label: "All", accepts: () => true },
    { label: "Draws", accepts: ({ result }) => result === "draw" },
    { label: "Faults", accepts: isFault },
    ...engines.map(({ name }) => ({
      label: `Lost by ${name}`,
      accepts: (/** @type {Game} */ game) => loser(game) === name,
      byTurn: true,
    })),
  ];
}

function showGames() {
  const filters = gameFilters();
  const select = /** @type {HTMLSelectElement} */ (byId("filter"));
  /** @type {Game[]} */
  let unlisted = [];
  const listMore = () => {
    byId("games").append(...unlisted.splice(0, GAMES_PER_PAGE).map(gameRow));
    byId("more").hidden = unlisted.length === 0;
  };
  const listAnew = () => {
    const { accepts, byTurn } = filters[select.selectedIndex];
    const turnOf = (/** @type {Game} */ game) => turningMoves.get(game) ?? Number.MAX_SAFE_INTEGER;
    unlisted = games.filter(accepts).sort((a, b) => (byTurn ? turnOf(a) - turnOf(b) : 0));
    const [first] = unlisted;
    byId("games").replaceChildren(row(["Game", "Black", "White", "Result", "Moves", "Turned", "Ending"], "th"));
    listMore();
    if (first) {
      showGame(first);
    }
  };
  select.append(...filters.map(({ label, accepts }) => new Option(`${label} (${games.filter(accepts).length})`)));
  select.addEventListener("change", listAnew);
  byId("more").addEventListener("click", listMore);
  listAnew();
}

games.sort((a, b) => a.game - b.game);
showHeading();
showCrossTable();
showHistory();
showTimes();
showEngines();
drawBoard([]);
connectReplay();
showGames();
