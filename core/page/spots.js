// Where the items of a maze lie in their cells, so that none hides another, or the mark of an end or of stairs.

/**
 * @typedef {import("./data.js").Item} Item
 * @typedef {import("./data.js").Plan} Plan
 * @typedef {{ item: Item, aside: import("./grid.js").Xy, share: number }} Spot Its place and size are shares of a cell.
 */

/** The share of its cell that each of two items takes, or one beside a mark. */
const SHARE_OF_TWO = 0.7;

/** @type {WeakMap<Plan, Spot[]>} */
const spotsByMaze = new WeakMap();

/**
 * A room is the tint of its floor, and may have a name.
 * @param {Item} item
 */
export function isOnlyText({ kind }) {
  return kind === "label" || kind === "room";
}

/** @param {Plan} maze */
export function spotsOf(maze) {
  const spots = spotsByMaze.get(maze) ?? findSpots(maze);
  spotsByMaze.set(maze, spots);
  return spots;
}

/** @param {Plan} maze */
function findSpots({ items, entry, exits, stairs, passages }) {
  const openStairs = stairs.filter(([lower, side]) => passages[lower] >> side & 1);
  const marked = new Set([entry, ...exits, ...openStairs.flatMap(([lower, , upper]) => [lower, upper])]);
  /** @type {Map<number, Item[]>} */
  const byCell = new Map();
  for (const item of items.filter((one) => one.text.trim() || !isOnlyText(one))) {
    const inCell = byCell.get(item.cell) ?? [];
    inCell.push(item);
    byCell.set(item.cell, inCell);
  }
  return [...byCell].flatMap(([cell, inCell]) => spotsInCell(inCell, marked.has(cell)));
}

/**
 * Several stand in a ring, which starts at the top right.
 * @param {Item[]} items
 * @param {boolean} hasMark
 * @returns {Spot[]}
 */
function spotsInCell(items, hasMark) {
  if (items.length === 1 && !hasMark) return [{ item: items[0], aside: [0, 0], share: 1 }];
  const share = SHARE_OF_TWO * Math.min(1, Math.sqrt(2 / items.length));
  const radius = 1 - SHARE_OF_TWO;
  return items.map((item, at) => {
    const angle = 2 * Math.PI * (at / items.length - 1 / 8);
    return { item, aside: [radius * Math.cos(angle), radius * Math.sin(angle)], share };
  });
}
