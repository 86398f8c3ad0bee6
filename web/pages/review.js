import { boardParts, shape } from "./board.js";

// Steps through the review in the page's JSON. The players' names only ever become text nodes.

/**
 * @typedef {{move: string, win_rate: number, win_in?: number, loss_in?: number, line: string[]}} Line
 * @typedef {{number: number, side: string, black_win_rate: number, grade: string | null, missed_win: boolean,
 *   comment: string, played: Line, other: Line | null}} Move
 * @typedef {{rule: string, width: number, height: number, black: string[], white: string[]}} Position
 * @typedef {{action: string, win_rate: number}} Choice
 * @typedef {{step: string, actor: string, stones: number, grade: string | null, played: Choice, best: Choice}} Decision
 * @typedef {{position: Position, black_player: string | null, white_player: string | null, summary: string,
 *   losing_move: number | null, black_win_rate: number, moves: Move[],
 *   opening_review: {rule: string, decisions: Decision[]} | null}} Review
 * @typedef {"played" | "other"} Branch
 */

const GRAPH = { width: 560, height: 190, left: 42, right: 10, top: 10, bottom: 24 };
/** @type {Branch[]} */
const BRANCHES = ["played", "other"];

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Review} */
const review = JSON.parse(part("data").textContent ?? "");
const { position, moves } = review;
const decisions = review.opening_review?.decisions ?? [];

/** @type {{played: number, branch: Branch | null}} */
const view = { played: 0, branch: null };

/** @type {(parent: Element, ...made: Parameters<typeof shape>) => Element} */
const draw = (parent, ...made) => parent.appendChild(shape(...made));

/** @param {Move} move */
function faultsOf(move) {
  const faults = [move.grade, move.missed_win && "missed win", move.number === review.losing_move && "the losing move"];
  return faults.filter(Boolean).join(", ");
}

/**
 * The move that a decision placed, or else the one that it followed.
 * @param {Decision} decision
 */
const moveOf = (decision) => decision.stones + (["stone", "choose"].includes(decision.step) ? 1 : 0);

/** @param {Pick<Line, "win_rate" | "win_in" | "loss_in">} line */
function outlook(line) {
  const percent = Math.min(99, Math.max(1, Math.round(100 * line.win_rate)));
  return line.win_in ? `win in ${line.win_in}` : line.loss_in ? `loss in ${line.loss_in}` : `${percent}%`;
}

function drawBoard() {
  const { viewBox, grid, stone, preview, ring } = boardParts(shape, position);
  const current = moves[view.played - 1];
  const line = view.branch && current[view.branch];
  const played = moves.slice(0, view.played - (line ? 1 : 0));
  const better = !line && current?.other && faultsOf(current) ? ring(current.other.move, "good", 12) : null;
  const misplaced = decisions.filter((made) => !line && made.grade && made.stones + 1 === view.played && moveOf(made) === view.played);
  const parts = [
    ...grid(),
    ...position.black.map((point) => stone(point, "black")),
    ...position.white.map((point) => stone(point, "white")),
    ...played.map((move) => stone(move.played.move, move.side, line ? {} : { number: move.number, last: move === current })),
    ...(line ? preview(line.line, current.side) : [better]),
    ...misplaced.map((made) => ring(made.best.action, "good", 12)),
  ];
  part("diagram").replaceChildren(shape("svg", { class: "board", viewBox, role: "img", "aria-label": "The board" }, ...parts));
}

const graphStep = (GRAPH.width - GRAPH.left - GRAPH.right) / Math.max(1, moves.length);
/** @param {number} played */
const graphX = (played) => GRAPH.left + played * graphStep;
/** @param {number} rate */
const graphY = (rate) => GRAPH.top + (1 - rate) * (GRAPH.height - GRAPH.top - GRAPH.bottom);

function drawGraph() {
  part("graph").replaceChildren();
  const graph = draw(part("graph"), "svg", { class: "chart", viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}` });
  for (const rate of [0, 0.25, 0.5, 0.75, 1]) {
    const y = graphY(rate);
    draw(graph, "line", { class: rate === 0.5 ? "zero" : "grid", x1: graphX(0), x2: graphX(moves.length), y1: y, y2: y });
    draw(graph, "text", { x: GRAPH.left - 6, y: y + 4, "text-anchor": "end" }, `${100 * rate}%`);
  }
  for (let played = 0; played <= moves.length; played += 5 * Math.ceil((moves.length + 1) / 60)) {
    draw(graph, "text", { x: graphX(played), y: GRAPH.height - 6, "text-anchor": "middle" }, `${played}`);
  }
  const curve = [review, ...moves].map((after, played) => `${graphX(played)},${graphY(after.black_win_rate)}`).join(" ");
  draw(graph, "polygon", { class: "band", points: `${graphX(0)},${graphY(0.5)} ${curve} ${graphX(moves.length)},${graphY(0.5)}` });
  draw(graph, "line", { class: "cursor", x1: graphX(view.played), x2: graphX(view.played), y1: graphY(0), y2: graphY(1) });
  draw(graph, "polyline", { class: "line", points: curve });
  const isFaulted = (/** @type {Move} */ move) => faultsOf(move) || decisions.some((made) => made.grade && moveOf(made) === move.number);
  for (const move of moves.filter(isFaulted)) {
    const r = move.number === review.losing_move ? 6 : 3.5;
    draw(graph, "circle", { class: "fault", cx: graphX(move.number), cy: graphY(move.black_win_rate), r });
  }
}

/**
 * @param {number} played
 * @param {Branch | null} branch
 */
function show(played, branch = null) {
  Object.assign(view, { played: Math.max(0, Math.min(played, moves.length)), branch });
  const move = moves[view.played - 1];
  const line = branch && move[branch];
  part("ply").value = `${view.played}`;
  part("move").textContent = move ? `${move.number}. ${move.played.move}` : "The start";
  part("comment").textContent = line ? `${line.move} (${outlook(line)}): ${line.line.join(" ")}` : (move?.comment ?? "");
  for (const name of BRANCHES) {
    part(name).disabled = !move?.[name];
    part(name).ariaPressed = `${name === branch}`;
  }
  for (const row of Array.from(document.querySelectorAll("tr"))) {
    row.ariaCurrent = `${row.dataset.number === `${view.played}`}`;
  }
  drawBoard();
  drawGraph();
}

/**
 * A row that shows its move when it is chosen, or with no number a heading.
 * @param {string} table
 * @param {number | null} number
 * @param {string[]} texts
 */
function addRow(table, number, texts) {
  const row = part(table).appendChild(document.createElement("tr"));
  const cells = [`${number ?? "Move"}`, ...texts];
  cells.forEach((text) => row.appendChild(document.createElement(number ? "td" : "th")).append(text));
  if (number) {
    row.tabIndex = 0;
    row.dataset.number = `${number}`;
    row.onclick = () => show(number);
    row.onkeydown = (event) => event.key !== "Enter" || show(number);
  }
}

function listDecisions() {
  part("opening").hidden = !decisions.length;
  part("opening-title").textContent = `The opening, by the ${review.opening_review?.rule} rule`;
  addRow("decisions", null, ["Side", "Step", "Played", "Better", "Verdict"]);
  for (const made of decisions) {
    const [played, best] = [made.played, made.best].map((choice) => `${choice.action}, ${outlook(choice)}`);
    addRow("decisions", moveOf(made), [made.actor, made.step, played, made.grade ? best : "", made.grade ?? "good"]);
  }
}

function listFaults() {
  if (!moves.some(faultsOf)) {
    part("faults-title").textContent = decisions.length ? "No mistakes found after the opening" : "No mistakes found";
    return;
  }
  addRow("faults", null, ["Side", "Played", "Better", "Verdict"]);
  for (const move of moves.filter(faultsOf)) {
    const lines = [move.played, move.other].map((line) => (line ? `${line.move}, ${outlook(line)}` : ""));
    addRow("faults", move.number, [move.side, ...lines, faultsOf(move)]);
  }
}

function listen() {
  part("ply").max = `${moves.length}`;
  part("ply").oninput = () => show(part("ply").valueAsNumber);
  part("back").onclick = () => show(view.played - 1);
  part("forward").onclick = () => show(view.played + 1);
  for (const name of BRANCHES) {
    part(name).onclick = () => show(view.played, view.branch === name ? null : name);
  }
  part("graph").onclick = (event) => {
    const box = part("graph").getBoundingClientRect();
    show(Math.round((((event.clientX - box.left) / box.width) * GRAPH.width - GRAPH.left) / graphStep));
  };
  document.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && event.target !== part("ply")) {
      show(view.played + step);
    }
  };
}

document.title = `${review.black_player ?? "Black"} v ${review.white_player ?? "White"}`;
part("title").textContent = document.title;
part("conditions").textContent = `${position.rule}, ${position.width} x ${position.height}, ${moves.length} moves`;
part("headline").textContent = review.summary;
listDecisions();
listFaults();
listen();
show(review.losing_move ?? moves.length);
