// What each kind of item looks like. The shapes are paths of SVG, so that the canvas and the legend can share them.

/**
 * @typedef {import("./data.js").Item} Item
 * @typedef {import("./colour.js").Palette} Palette
 *
 * @typedef {object} Emblem
 * @property {string} body It is filled.
 * @property {string} [lines] They are stroked.
 * @property {[x: number, y: number, size: number]} text Where an item's text goes.
 */

/** The side of the square that a shape lies in, and the width of its lines. */
export const [EMBLEM_SIDE, EMBLEM_LINE] = [24, 3];

const LOCK_BODY = "M5 9h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V11a2 2 0 0 1 2-2z";

/** @type {Map<string, Emblem>} */
const EMBLEMS = new Map([
  ["key", { body: "M1 8.5a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0", lines: "M13 13l8.5 8.5M16.5 16.5l-3 3M20 20l-2.5 2.5", text: [8.5, 8.5, 12] }],
  ["lock", { body: LOCK_BODY, lines: "M7.5 9V7a4.5 4.5 0 0 1 9 0v2", text: [12, 16, 13] }],
  ["treasure", { body: "M12 1.5l3.200 6.900 7.5.9-5.600 5.200 1.5 7.400-6.600-3.700-6.600 3.700 1.5-7.400-5.600-5.200 7.5-.9z", text: [12, 13, 8] }],
  ["spawn", { body: "M12 3l10 18H2z", text: [12, 15, 9] }],
]);
/** @type {Emblem} */
const PLAIN_EMBLEM = { body: "M6 6h12v12H6z", text: [12, 12, 10] };
/** @type {Emblem} */
export const OPEN_LOCK = { body: LOCK_BODY, lines: "M16.5 9V5a3.5 3.5 0 0 0-7-1", text: [12, 16, 13] };

/** @param {string} kind */
export function emblemOf(kind) {
  return EMBLEMS.get(kind) ?? PLAIN_EMBLEM;
}

/**
 * A key has the colour of its locks.
 * @param {Item} item
 * @param {Palette} palette
 */
export function colourOfItem({ kind, pair }, palette) {
  if (kind === "key" || kind === "lock") return palette.pairs[pair % palette.pairs.length];
  if (kind === "treasure") return palette.treasure;
  return kind === "spawn" ? palette.spawn : palette.otherItem;
}

/**
 * A CSS background that shows the emblem of `item`, without its text.
 * @param {Item} item
 * @param {Palette} palette
 */
export function swatchOfItem(item, palette) {
  const { body, lines = "" } = emblemOf(item.kind);
  const colour = colourOfItem(item, palette);
  const stroke = `fill="none" stroke="${colour}" stroke-width="${EMBLEM_LINE}" stroke-linecap="round"`;
  const shapes = `<path d="${body}" fill="${colour}"/><path d="${lines}" ${stroke}/>`;
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${EMBLEM_SIDE} ${EMBLEM_SIDE}">${shapes}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(picture)}")`;
}
