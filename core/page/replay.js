// A maze at any beat of its log. The state depends on the position alone, however it was reached.

import { SIDES, neighbour } from "./ways.js";

/** @typedef {import("./data.js").Maze} Maze */

/** The numbers of `Act`, in `src/write/html/beats.rs`. */
export const ACT = {
  carve: 0, build: 1, openAll: 2, cursor: 3, queue: 4, visit: 5, discard: 6, walk: 7,
  reject: 8, scan: 9, trail: 10, erase: 11, pop: 12, advance: 13, follow: 14,
};

/** @param {number} act */
export function carves(act) {
  return act === ACT.carve || act === ACT.advance || act === ACT.follow;
}

/** In place of the cell before, for a cell that is not on the trail. One that starts it has -1. */
export const OFF_TRAIL = -2;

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
    /** For each cell on the trail, the one before it. */
    this.trail = new Int32Array(count);
    /** The cell at the trail's end, or -1. */
    this.tip = -1;
    this.rewind();
  }

  rewind() {
    const { maze } = this;
    const isWhole = maze.steps === null;
    const open = isWhole ? FLOOR.carved : FLOOR.rock;
    [this.position, this.head, this.path] = [0, -1, []];
    this.passages = isWhole ? maze.passages.slice() : this.passages.fill(0);
    this.floors = maze.passages.map((passages) => (passages ? open : FLOOR.solid));
    for (const cell of [maze.entry, ...maze.exits, ...maze.gaps.map(([at]) => at)]) this.floors[cell] = open;
    this.stamps.fill(-Infinity);
    this.pieces.fill(-1);
    this.trail.fill(OFF_TRAIL);
    this.tip = -1;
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
    if (act === ACT.openAll) return this.#openAll();
    if (act === ACT.queue) {
      this.floors[cell] = Math.max(this.floors[cell], FLOOR.frontier);
      return;
    }
    this.head = carves(act) || act === ACT.walk ? neighbour(this.maze, cell, side) : cell;
    if (carves(act) || act === ACT.build) this.#setWall(cell, side, act !== ACT.build);
    if (act <= ACT.cursor || act === ACT.follow) this.stamps[this.head] = this.position;
    if (act === ACT.visit || act === ACT.discard) this.floors[cell] = act === ACT.visit ? FLOOR.visited : FLOOR.discarded;
    if (act === ACT.walk) this.path.push(...(this.path.length ? [] : [cell]), this.head);
    this.#moveTrail(act, cell);
  }

  /**
   * @param {number} act
   * @param {number} cell
   */
  #moveTrail(act, cell) {
    const { trail } = this;
    if (act === ACT.trail || act === ACT.advance) {
      trail[this.head] = this.tip;
      this.tip = this.head;
    } else if (act === ACT.erase || act === ACT.pop || act === ACT.follow) {
      if (cell === this.tip) {
        this.tip = trail[cell] >= 0 && trail[trail[cell]] !== OFF_TRAIL ? trail[cell] : -1;
        if (act !== ACT.follow && this.tip >= 0) this.head = this.tip;
      }
      trail[cell] = OFF_TRAIL;
    }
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
    const { passages } = this;
    passages[cell] = isOpen ? passages[cell] | 1 << side : passages[cell] & ~(1 << side);
    passages[beyond] = isOpen ? passages[beyond] | 1 << (side ^ 2) : passages[beyond] & ~(1 << (side ^ 2));
    this.floors[cell] = this.floors[beyond] = FLOOR.carved;
    // The larger piece keeps its root, and so its colour.
    const [one, other] = [this.pieceOf(cell), this.pieceOf(beyond)];
    const [large, small] = this.pieces[other] < this.pieces[one] ? [other, one] : [one, other];
    if (isOpen && large !== small) {
      this.pieces[large] += this.pieces[small];
      this.pieces[small] = large;
    }
  }
}
