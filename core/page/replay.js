// A maze at any beat of its log. The state depends on the position alone, however it was reached.

import { SIDES, neighbour } from "./ways.js";

/** @typedef {import("./data.js").Maze} Maze */

/** The numbers of `draw::Act`. */
const [CARVE, BUILD, OPEN_ALL, CURSOR, QUEUE, VISIT, DISCARD, WALK] = [0, 1, 2, 3, 4, 5, 6, 7];

export const FLOOR = { solid: 0, rock: 1, frontier: 2, carved: 3, visited: 4, discarded: 5 };

export class Replay {
  /** @param {Maze} maze */
  constructor(maze) {
    const count = maze.passages.length;
    this.maze = maze;
    this.position = 0;
    this.head = -1;
    /** @type {number[]} */
    this.path = [];
    this.passages = new Uint8Array(count);
    this.floors = new Uint8Array(count);
    /** The beat at which the head last stood in each cell. */
    this.stamps = new Float64Array(count);
    /** The cells that passages join so far: a parent, or at a root minus the size. */
    this.pieces = new Int32Array(count);
    this.rewind();
  }

  rewind() {
    const { maze } = this;
    const isWhole = maze.steps === null;
    const open = isWhole ? FLOOR.carved : FLOOR.rock;
    [this.position, this.head, this.path] = [0, -1, []];
    this.passages = isWhole ? maze.passages.slice() : this.passages.fill(0);
    this.floors = maze.passages.map((passages) => (passages ? open : FLOOR.solid));
    for (const cell of [maze.entry, ...maze.exits]) this.floors[cell] = open;
    this.stamps.fill(-Infinity);
    this.pieces.fill(-1);
  }

  /** @param {number} position */
  seek(position) {
    const { acts, sides, cells } = this.maze;
    if (position < this.position) this.rewind();
    for (; this.position < Math.min(position, acts.length); this.position++) {
      this.#apply(acts[this.position], cells[this.position], sides[this.position]);
    }
    return this;
  }

  /** @param {number} cell */
  pieceOf(cell) {
    while (this.pieces[cell] >= 0) cell = this.pieces[cell];
    return cell;
  }

  /**
   * @param {number} act
   * @param {number} cell
   * @param {number} side
   */
  #apply(act, cell, side) {
    if (act === OPEN_ALL) return this.#openAll();
    if (act === QUEUE) {
      this.floors[cell] = Math.max(this.floors[cell], FLOOR.frontier);
      return;
    }
    this.head = act === CARVE || act === WALK ? neighbour(this.maze, cell, side) : cell;
    if (act <= CURSOR) this.stamps[this.head] = this.position;
    if (act === CARVE || act === BUILD) this.#setWall(cell, side, act === CARVE);
    if (act === VISIT || act === DISCARD) this.floors[cell] = act === VISIT ? FLOOR.visited : FLOOR.discarded;
    if (act === WALK) this.path.push(...(this.path.length ? [] : [cell]), this.head);
  }

  #openAll() {
    this.floors.forEach((floor, cell) => {
      for (const side of SIDES) {
        const beyond = neighbour(this.maze, cell, side);
        if (floor && beyond > cell && this.floors[beyond]) this.#setWall(cell, side, true);
      }
    });
  }

  /**
   * @param {number} cell
   * @param {number} side
   * @param {boolean} isOpen
   */
  #setWall(cell, side, isOpen) {
    const beyond = neighbour(this.maze, cell, side);
    for (const [at, bit] of [[cell, 1 << side], [beyond, 1 << (side ^ 2)]]) {
      this.passages[at] = isOpen ? this.passages[at] | bit : this.passages[at] & ~bit;
      this.floors[at] = FLOOR.carved;
    }
    // The larger piece keeps its root, and so its colour.
    const [large, small] = [cell, beyond].map((at) => this.pieceOf(at)).sort((a, b) => this.pieces[a] - this.pieces[b]);
    if (isOpen && large !== small) {
      this.pieces[large] += this.pieces[small];
      this.pieces[small] = large;
    }
  }
}
