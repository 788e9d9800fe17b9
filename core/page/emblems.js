// What each kind of item looks like. The shapes are paths of SVG, so that the canvas and the legend can share them.

/**
 * @typedef {import("./data.js").Item} Item
 * @typedef {import("./colour.js").Palette} Palette
 *
 * @typedef {object} Emblem
 * @property {string} body It is filled.
 * @property {string} [lines] They are stroked.
 * @property {string} holes They show the ground, unless a text takes their place.
 * @property {[x: number, y: number, size: number]} text Where an item's text goes.
 */

/** The side of the square that a shape lies in, and the width of its lines. */
export const [EMBLEM_SIDE, EMBLEM_LINE] = [24, 3];

const LOCK_BODY = "M5 9h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V11a2 2 0 0 1 2-2z";
const KEYHOLE = `${disc(12, 14.5, 2.2)}M11 15h2v5h-2z`;

/** @type {Map<string, Emblem>} A key, a padlock, a chest and a ghost, as in every picture of mazehost. */
const EMBLEMS = new Map([
  ["key", {
    body: disc(8.5, 8.5, 7.5),
    lines: "M13 13l8.5 8.5M16.5 16.5l-3 3M20 20l-2.5 2.5",
    holes: disc(8.5, 8.5, 3),
    text: [8.5, 8.5, 12],
  }],
  ["lock", { body: LOCK_BODY, lines: "M7.5 9V7a4.5 4.5 0 0 1 9 0v2", holes: KEYHOLE, text: [12, 16, 13] }],
  ["treasure", {
    body: "M2 20V10a6 6 0 0 1 6-6h8a6 6 0 0 1 6 6v10z",
    holes: "M2 10h7.5V8.5h5V10H22v1.5h-7.5v4h-5v-4H2z",
    text: [12, 13, 12],
  }],
  ["spawn", { body: "M4 22V10a8 8 0 0 1 16 0v12l-4-3.5-4 3.5-4-3.5z", holes: disc(9, 9.5, 2) + disc(15, 9.5, 2), text: [12, 11, 12] }],
]);
/** @type {Emblem} For any other kind. */
const BADGE = { body: disc(12, 12, 9.5), holes: "", text: [12, 12, 13] };
/** @type {Emblem} */
export const OPEN_LOCK = { body: LOCK_BODY, lines: "M16.5 9V5a3.5 3.5 0 0 0-7-1", holes: KEYHOLE, text: [12, 16, 13] };

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(x, y, radius) {
  const halfTurn = `A${radius} ${radius} 0 0 1`;
  return `M${x - radius} ${y}${halfTurn} ${x + radius} ${y}${halfTurn} ${x - radius} ${y}z`;
}

/**
 * A badge with no text would say nothing, so it gets the initial of its kind.
 * @param {Item} item
 */
export function textOnEmblem({ kind, text }) {
  return text.trim() || (EMBLEMS.has(kind) ? "" : [...kind.trim().toUpperCase()][0]);
}

/** @param {string} kind */
export function emblemOf(kind) {
  return EMBLEMS.get(kind) ?? BADGE;
}

/**
 * A key has the colour of its locks.
 * @param {Item} item
 * @param {Palette} palette
 */
export function colourOfItem({ kind, pair }, palette) {
  if (kind === "key" || kind === "lock") return palette.pairs[pair % palette.pairs.length];
  if (kind === "treasure") return palette.treasure;
  return kind === "spawn" ? palette.spawn : palette.lettering;
}

/**
 * A CSS background that shows the emblem of `item`, without its text.
 * @param {Item} item
 * @param {Palette} palette
 */
export function swatchOfItem(item, palette) {
  const { body, lines = "", holes } = emblemOf(item.kind);
  const colour = colourOfItem(item, palette);
  const stroke = `fill="none" stroke="${colour}" stroke-width="${EMBLEM_LINE}" stroke-linecap="round"`;
  const shapes = `<path d="${body}" fill="${colour}"/><path d="${lines}" ${stroke}/><path d="${holes}" fill="${palette.background}"/>`;
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${EMBLEM_SIDE} ${EMBLEM_SIDE}">${shapes}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(picture)}")`;
}
