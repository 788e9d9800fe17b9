// What mazehost put in the page, and how to unpack it. `src/write/html/` is the other side.

import { byId } from "./dom.js";
import { edgeAt, readLayout } from "./grid.js";
import { linksOf, neighbour } from "./ways.js";

/**
 * @typedef {Record<"name" | "background" | "wall" | "mask" | "path" | "entry" | "exit" | "head" | "search", string> & { heat: string[] }} Theme
 *
 * @typedef {object} Facts
 * @property {string} kind Of its grid.
 * @property {string} size
 * @property {string} seed As text, since a number would lose digits.
 * @property {string} command
 * @property {number} deadEnds
 * @property {number | null} length Of a shortest walk, which fetches the keys that it needs.
 * @property {string[]} lostInHex
 *
 * @typedef {Facts & PackedPlan & Recording} Packed
 *
 * @typedef {object} PackedPlan What it takes to draw a finished maze.
 * @property {number} grid Which of the page's grids it has.
 * @property {string} solid What its solid cells are.
 * @property {boolean} isTileMap Whether its walls are solid cells.
 * @property {number[]} loneFloor The floor tiles of a tile map that have no floor beside them.
 * @property {number} entry Cells are numbered row by row, from 0.
 * @property {number[]} exits
 * @property {[number, number][]} gaps Openings in the border: a cell and its side.
 * @property {[number, number][]} [doors] Openings in the outer wall, at the entry and the exit.
 * @property {string} [outside] Deflated: a byte for each cell, which is 1 beyond the outer wall.
 * @property {string} [items] Deflated, in base 64, as the next two are.
 * @property {string} [hex] The file of a square maze.
 * @property {string} [passages] Without hex: a byte for each cell, with a bit for each open side.
 * @property {number[][]} [links] Tunnels and stairs: a cell, its side and the cell beyond.
 *
 * @typedef {object} Recording
 * @property {string} solver
 * @property {number | null} found The length of the solver's path.
 * @property {number | null} steps Null if the carving is not known.
 * @property {boolean} lacksHints Whether the steps were so many that only the changes of walls were kept.
 * @property {boolean} isCutShort Whether even those were too many, so that the last beats jump to the result.
 * @property {string | null} groupsName What the algorithm calls its coloured groups.
 * @property {number[]} ends Where the carving, the loops, the search and the path end, in beats.
 * @property {string} beats Deflated, in base 64, as the next two are.
 * @property {string} asides
 * @property {string} [json] The file of any maze that hex can't hold whole.
 *
 * @typedef {object} Aside A change that comes with a beat, and is not counted as one.
 * @property {number} position The number of beats that have been played when it shows.
 * @property {"reach" | "fill" | "group" | "caption"} change A cell joins the maze, turns solid or changes its group, or
 * an act gets the algorithm's own caption.
 * @property {number} cell For a caption, the act.
 * @property {number} [group] It is 0 for none.
 * @property {string} [caption]
 *
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} text
 * @property {number} cell
 * @property {[number, number][]} rows The first and the last cell of each row that it covers, if it has a size.
 * @property {number} pair Keys and locks with the same text have the same number.
 *
 * @typedef {object} UnpackedPlan
 * @property {Item[]} items
 * @property {Uint8Array} rooms A byte for each cell, which is 1 if an item with a size covers it.
 * @property {import("./grid.js").Grid} grid
 * @property {Int32Array} links
 * @property {number[][]} stairs Each as its lower cell, that cell's side and its upper cell.
 * @property {Uint8Array} passages
 * @property {[number, number][]} doors
 * @property {Uint8Array} outside
 *
 * @typedef {object} UnpackedRecording
 * @property {Aside[]} asides
 * @property {Uint8Array} acts
 * @property {Uint8Array} sides
 * @property {Int32Array} cells
 *
 * @typedef {Omit<PackedPlan, keyof UnpackedPlan> & UnpackedPlan} Plan
 * @typedef {Facts & Plan & Omit<Recording, keyof UnpackedRecording> & UnpackedRecording} Maze
 * @typedef {{ name: string, help: string, type: string, default: string | number | boolean, min?: number, max?: number, choices?: string[] }} Option
 *
 * @typedef {object} Algorithm Or an add-on. A recorded page knows only its words.
 * @property {string} name
 * @property {string} summary
 * @property {string} description
 * @property {Option[]} [options]
 * @property {boolean} [isAddOn]
 * @property {boolean} [hasNoDefaultMask] Whether it gets the 42 only if that is asked for.
 * @property {boolean} [hasOwnSize] Whether it chooses its size, unless one is given.
 */

/**
 * A contest's report has only the title, the themes and the grids of these.
 * @type {{ title: string, themes: Theme[], theme: string | null, heatmap: boolean, grids: import("./grid.js").PackedGrid[], gridKeys: Record<string, string[]>, algorithms: (Algorithm & { mazes: Packed[] })[], engine: string | null }}
 */
export const PAGE = JSON.parse(byId("data").textContent ?? "");

/** The place of each phase among a maze's `ends`. */
export const PHASE = { carving: 0, loops: 1, search: 2, path: 3 };

/** Where a beat happens, as seen from the beat before, unless in the same cell. */
const [ONWARD, BESIDE, FAR] = [1, 2, 3];

/** @type {WeakMap<import("./grid.js").PackedGrid, Promise<import("./grid.js").Grid>>} Those that have been asked for. */
const grids = new WeakMap();

/** @param {string} base64 */
export async function inflate(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} base64 */
export async function inflateText(base64) {
  return new TextDecoder().decode(await inflate(base64));
}

/** @param {import("./grid.js").PackedGrid} packed */
async function unpackGrid(packed) {
  return { ...packed, ...readLayout(JSON.parse(await inflateText(packed.layout))) };
}

/**
 * @param {Packed} packed
 * @param {import("./grid.js").PackedGrid} packedGrid
 * @returns {Promise<Maze>}
 */
export async function unpack(packed, packedGrid) {
  const plan = await unpackPlan(packed, packedGrid);
  return {
    ...packed,
    ...plan,
    asides: await readAsides(packed),
    ...readBeats(await inflate(packed.beats), packed.ends[PHASE.path], plan),
  };
}

/**
 * @param {PackedPlan} packed
 * @param {import("./grid.js").PackedGrid} packedGrid
 * @returns {Promise<Plan>}
 */
export async function unpackPlan(packed, packedGrid) {
  const unpacking = grids.get(packedGrid) ?? unpackGrid(packedGrid);
  grids.set(packedGrid, unpacking);
  const grid = await unpacking;
  const farLinks = packed.links ?? [];
  const links = linksOf(grid, farLinks);
  const items = await readItems(packed);
  return {
    ...packed,
    grid,
    links,
    items,
    rooms: cellsCoveredBy(items, grid.xs.length),
    stairs: farLinks.filter(([cell, side]) => !edgeAt(grid, cell, side)),
    doors: packed.doors ?? [],
    outside: packed.outside ? await inflate(packed.outside) : new Uint8Array(grid.xs.length),
    passages: await readPassages(packed),
  };
}

/**
 * @param {Packed} packed
 * @returns {Promise<Aside[]>}
 */
async function readAsides(packed) {
  /** @type {[beatsSinceTheLast: number, Aside["change"], number, (number | string)?][]} */
  const rows = JSON.parse(await inflateText(packed.asides));
  let position = 0;
  return rows.map(([wait, change, cell, detail]) => {
    position += wait;
    return typeof detail === "string" ? { position, change, cell, caption: detail } : { position, change, cell, group: detail };
  });
}

/**
 * @param {PackedPlan} packed
 * @returns {Promise<Item[]>}
 */
async function readItems(packed) {
  /** @type {Omit<Item, "pair">[]} */
  const items = packed.items ? JSON.parse(await inflateText(packed.items)) : [];
  const texts = new Set(items.filter(({ kind }) => kind === "key" || kind === "lock").map(({ text }) => text));
  const pairs = new Map([...texts].sort().map((text, at) => [text, at]));
  return items.map((item) => ({ ...item, pair: pairs.get(item.text) ?? 0 }));
}

/**
 * @param {Item[]} items
 * @param {number} cellCount
 */
function cellsCoveredBy(items, cellCount) {
  const covered = new Uint8Array(cellCount);
  for (const { kind, cell, rows } of items) {
    if (kind === "room") covered[cell] = 1;
    for (const [first, last] of rows) covered.fill(1, first, last + 1);
  }
  return covered;
}

/** @param {PackedPlan} packed */
async function readPassages({ passages, hex = "" }) {
  if (passages) return inflate(passages);
  const [rows] = (await inflateText(hex)).split("\n\n");
  return Uint8Array.from(rows.replaceAll("\n", ""), (digit) => 15 - parseInt(digit, 16));
}

/**
 * @param {Uint8Array} bytes
 * @param {number} count
 * @param {{ links: Int32Array }} maze
 */
function readBeats(bytes, count, maze) {
  const [acts, sides, cells] = [new Uint8Array(count), new Uint8Array(count), new Int32Array(count)];
  let at = 0;
  let cell = 0;
  const readDifference = () => {
    let bits = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) bits |= ((byte = bytes[at++]) & 127) << shift;
    return bits & 1 ? -(bits >> 1) : bits >> 1;
  };
  for (let beat = 0; beat < count; beat++) {
    acts[beat] = bytes[at++];
    sides[beat] = bytes[at] & 7;
    const place = bytes[at++] >> 3;
    if (place === ONWARD) cell = neighbour(maze, cell, sides[beat - 1]);
    if (place === BESIDE) cell = neighbour(maze, cell, sides[beat]);
    if (place === FAR) cell += readDifference();
    cells[beat] = cell;
  }
  return { acts, sides, cells };
}
