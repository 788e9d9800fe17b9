// What mazehost put in the page, and how to unpack it. `src/write/html/pack.rs` is the other side.

import { byId } from "./dom.js";
import { neighbour } from "./grid.js";

/**
 * @typedef {Record<"name" | "background" | "wall" | "mask" | "path" | "entry" | "exit" | "head" | "search", string> & { heat: string[] }} Theme
 *
 * @typedef {object} Packed
 * @property {number} width
 * @property {number} height
 * @property {string} seed As text, since a number would lose digits.
 * @property {string} command
 * @property {number} entry Cells are numbered row by row, from 0.
 * @property {number[]} exits
 * @property {[number, number][]} gaps Openings in the border: a cell and its side.
 * @property {number} deadEnds
 * @property {number | null} length
 * @property {number | null} steps Null if the carving is not known.
 * @property {number[]} ends Where the carving, the loops, the search and the path end, in beats.
 * @property {string} hex Deflated, in base 64, as the beats are.
 * @property {string} beats
 *
 * @typedef {Omit<Packed, "beats"> & { passages: Uint8Array, acts: Uint8Array, sides: Uint8Array, cells: Int32Array }} Maze
 * @typedef {{ name: string, summary: string, description: string, mazes: Packed[] }} Algorithm
 */

/** @type {{ title: string, solver: string, themes: Theme[], theme: string | null, heatmap: boolean, algorithms: Algorithm[] }} */
export const PAGE = JSON.parse(byId("data").textContent ?? "");

/** Where a beat happens, if not beside the beat before: in the same cell, or in one whose number follows. */
const [SAME_CELL, FAR_CELL] = [4, 5];

/** @param {string} base64 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Packed} packed
 * @returns {Promise<Maze>}
 */
export async function unpack(packed) {
  const hex = new TextDecoder().decode(await inflate(packed.hex));
  const passages = Uint8Array.from(hex.split("\n", packed.height).join(""), (digit) => 15 - parseInt(digit, 16));
  return { ...packed, hex, passages, ...readBeats(await inflate(packed.beats), packed) };
}

/**
 * @param {Uint8Array} bytes
 * @param {Packed} packed
 */
function readBeats(bytes, packed) {
  const count = packed.ends[3];
  const [acts, sides, cells] = [new Uint8Array(count), new Uint8Array(count), new Int32Array(count)];
  let [at, cell] = [0, 0];
  for (let beat = 0; beat < count; beat++) {
    const byte = bytes[at++];
    const place = byte >> 5;
    if (place === FAR_CELL) {
      cell = bytes[at++] << 16 | bytes[at++] << 8 | bytes[at++];
    } else if (place !== SAME_CELL) {
      cell = neighbour(packed, cell, place);
    }
    acts[beat] = byte & 7;
    sides[beat] = byte >> 3 & 3;
    cells[beat] = cell;
  }
  return { acts, sides, cells };
}

/** @param {{ width: number, height: number }} maze */
export function sizeOf({ width, height }) {
  return `${width}x${height}`;
}
