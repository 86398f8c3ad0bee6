// The picture of a board, for the match report, the review page and the browser board. board.css styles it.

/**
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {{width: number, height: number}} Size
 * @typedef {{number?: number, last?: boolean, bare?: boolean}} Look `bare` leaves room for a mark.
 */

export const PITCH = 40;
export const RADIUS = 18.5;
const MARGIN = 30;
const LABELLED_MARGIN = 46;
const LABEL_OFFSET = 31;
const LETTER_A = "a".charCodeAt(0);
const SHADING = {
  black: { r: 0.75, stops: { "0%": "#5c5f66", "50%": "#1f2024", "100%": "#08080a" } },
  white: { r: 0.8, stops: { "0%": "#fff", "60%": "#f1efea", "100%": "#cbc8c0" } },
};

/** @param {number} x */
export const columnName = (x) => String.fromCharCode(LETTER_A + x);

/** @param {string} point */
export const placeOf = (point) => ({ x: point.charCodeAt(0) - LETTER_A, y: Number(point.slice(1)) - 1 });

/**
 * The parts of the picture. The top left point is at 0, 0, and a pass is not drawn.
 * @template Part
 * @param {(tag: string, attributes: Attributes, ...children: (Part | string | null)[]) => Part} h
 *   makes an element: `shape`, or Preact's `h`
 * @param {Size} size
 */
export function boardParts(h, { width, height }) {
  const right = (width - 1) * PITCH;
  const bottom = (height - 1) * PITCH;
  const [across, down] = [right, bottom].map((extent) => extent + MARGIN + LABELLED_MARGIN);
  const columns = Array.from({ length: width }, (_, x) => x * PITCH);
  const rows = Array.from({ length: height }, (_, y) => bottom - y * PITCH);

  /** @param {string} point */
  const centre = (point) => `${placeOf(point).x * PITCH},${bottom - placeOf(point).y * PITCH}`;

  /** @type {(point: string, kind: string, ...children: (Part | null)[]) => Part | null} */
  const at = (point, kind, ...children) =>
    point === "pass"
      ? null
      : h("g", { class: kind, "data-point": point, transform: `translate(${centre(point)})` }, ...children);

  /** @param {string | number} text */
  const label = (text) => h("text", /^(\d{1,2}|.)$/u.test(`${text}`) ? {} : { class: "long" }, `${text}`);

  const gradients = Object.entries(SHADING).map(([id, { r, stops }]) => {
    const colours = Object.entries(stops).map(([offset, colour]) =>
      h("stop", { offset, "stop-color": colour }),
    );
    return h("radialGradient", { id, cx: 0.35, cy: 0.3, r }, ...colours);
  });

  const lines = () =>
    h("path", {
      class: "grid",
      d: [...columns.map((x) => `M${x} 0V${bottom}`), ...rows.map((y) => `M0 ${y}H${right}`)].join(""),
    });

  return {
    bareViewBox: `${-MARGIN} ${-MARGIN} ${right + 2 * MARGIN} ${bottom + 2 * MARGIN}`,
    lines,
    viewBox: `${-LABELLED_MARGIN} ${-MARGIN} ${across} ${down}`,
    aspect: across / down,
    centre,
    at,
    label,

    /** @param {string[]} stars */
    grid: (stars = []) => [
      h("defs", {}, ...gradients),
      lines(),
      h("rect", { class: "grid edge", width: right, height: bottom }),
      ...stars.map((point) => at(point, "star", h("circle", { r: 3.5 }))),
      h(
        "g",
        { class: "coordinates" },
        ...columns.map((x, i) => h("text", { x, y: bottom + LABEL_OFFSET }, columnName(i))),
        ...rows.map((y, i) => h("text", { x: -LABEL_OFFSET, y }, `${i + 1}`)),
      ),
    ],

    /** @type {(point: string, side: string, look?: Look) => Part | null} */
    stone: (point, side, { number, last, bare } = {}) =>
      at(
        point,
        `stone ${side}${last ? " last" : ""}`,
        h("circle", { class: "shadow", r: RADIUS, cx: 1, cy: 2 }),
        h("circle", { class: "body", r: RADIUS }),
        bare ? null : number ? label(number) : last ? h("circle", { class: "dot", r: 5 }) : null,
      ),

    /** @type {(line: string[], side: string) => (Part | null)[]} */
    preview: (line, side) =>
      line.map((point, i) => {
        const mover = (side === "black") === (i % 2 === 0) ? "black" : "white";
        return at(point, `preview ${mover}`, h("circle", { class: "body", r: RADIUS - 2 }), label(i + 1));
      }),

    /** @type {(point: string, tone: string, r?: number) => Part | null} */
    ring: (point, tone, r = RADIUS - 1) => at(point, `ring ${tone}`, h("circle", { r })),
  };
}

/** @type {(tag: string, attributes: Attributes, ...children: (Element | string | null)[]) => Element} */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, `${value}`));
  node.append(...children.filter((child) => child !== null));
  return node;
}
