// A maze at any beat of its log. The state depends on the position alone, however it was reached.

import { PHASE } from "./data.js";
import { SIDES, neighbour } from "./ways.js";

/** @typedef {import("./data.js").Maze} Maze */

/** The numbers of `Act`, in `src/write/html/beats.rs`. */
export const ACT = {
  carve: 0, build: 1, openAll: 2, cursor: 3, queue: 4, visit: 5, discard: 6, walk: 7,
  reject: 8, scan: 9, trail: 10, erase: 11, pop: 12, advance: 13, follow: 14, close: 15, claim: 16,
};

/** @param {number} act */
export function carves(act) {
  return act === ACT.carve || act === ACT.advance || act === ACT.follow;
}

/** In place of the cell before, for a cell that is not on the trail. One that starts it has -1. */
export const OFF_TRAIL = -2;

export const FLOOR = { solid: 0, rock: 1, carved: 2, visited: 3, discarded: 4 };

/** @typedef {{ floors: Uint8Array, passages: Uint8Array }} Ground The floor and the open sides of each cell. */

/**
 * Each cell that is not solid gets the floor `open`.
 * @param {import("./data.js").Plan} maze
 * @param {number} open
 */
export function floorsOf(maze, open) {
  const floors = maze.passages.map((passages) => (passages ? open : FLOOR.solid));
  for (const cell of [maze.entry, ...maze.exits, ...maze.gaps.map(([at]) => at)]) floors[cell] = open;
  return floors;
}

export class Replay {
  #asidesDone = 0;

  /** @param {Maze} maze */
  constructor(maze) {
    const count = maze.passages.length;
    this.maze = maze;
    this.loneFloor = new Set(maze.loneFloor);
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
    /** @type {number[]} The loop of the trail that is being erased, from its last cell back to where it closed. */
    this.loop = [];
    /** Whether each cell is on the frontier. */
    this.waiting = new Uint8Array(count);
    /** The group of each cell, or 0. */
    this.groups = new Uint8Array(count);
    /** @type {string[]} The algorithm's own caption for each act, where it has one. */
    this.captions = [];
    /** What the last removal of a wall did: how many cells it took out of the rock, and whether it joined two pieces. */
    this.carving = { newCells: 0, hasJoined: false };
    this.rewind();
  }

  rewind() {
    const { maze } = this;
    const isWhole = maze.steps === null;
    const open = isWhole ? FLOOR.carved : FLOOR.rock;
    [this.position, this.head, this.path] = [0, -1, []];
    this.passages = isWhole ? maze.passages.slice() : this.passages.fill(0);
    this.floors = floorsOf(maze, open);
    this.stamps.fill(-Infinity);
    this.pieces.fill(-1);
    this.trail.fill(OFF_TRAIL);
    this.tip = -1;
    this.loop = [];
    this.waiting.fill(0);
    this.groups.fill(0);
    this.captions = [];
    for (const { change, cell } of maze.asides) if (change === "fill") this.floors[cell] = FLOOR.rock;
    if (maze.isTileMap && !isWhole) this.floors.fill(FLOOR.solid);
    this.#asidesDone = 0;
    this.#applyAsides();
  }

  /** @param {number} position */
  seek(position) {
    const { acts, sides, cells } = this.maze;
    if (position < this.position) this.rewind();
    while (this.position < Math.min(position, acts.length)) {
      this.#apply(acts[this.position], cells[this.position], sides[this.position]);
      this.position++;
      this.#applyAsides();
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
    if (act !== ACT.erase && this.loop.length > 0) this.loop = [];
    if (act === ACT.openAll) return this.#openAll();
    if (act === ACT.queue) {
      this.waiting[cell] = 1;
      return;
    }
    if (act === ACT.cursor || act === ACT.pop) this.waiting[cell] = 0;
    if (act === ACT.close) this.loop = [...this.#cellsErasedFrom(this.position + 1), cell];
    // A plugin may erase a loop without saying where it closed.
    if (act === ACT.erase && this.loop.length === 0) this.loop = this.#cellsErasedFrom(this.position);
    this.head = carves(act) || act === ACT.walk ? neighbour(this.maze, cell, side) : cell;
    if (carves(act) || act === ACT.build) this.#setWall(cell, side, act !== ACT.build);
    if (act === ACT.build) this.#abandonWalledIn([cell, neighbour(this.maze, cell, side)]);
    if (act <= ACT.cursor || act === ACT.follow) this.stamps[this.head] = this.position;
    if (act === ACT.visit || act === ACT.discard) this.floors[cell] = act === ACT.visit ? FLOOR.visited : FLOOR.discarded;
    if (act === ACT.walk) this.path.push(...(this.path.length ? [] : [cell]), this.head);
    this.#moveTrail(act, cell);
  }

  /** Makes the changes that are due by now, and are no beats of their own. */
  #applyAsides() {
    const { asides } = this.maze;
    while (this.#asidesDone < asides.length && asides[this.#asidesDone].position <= this.position) {
      const { change, cell, group = 0, caption = "" } = asides[this.#asidesDone++];
      if (change === "caption") this.captions[cell] = caption;
      else if (change === "group") this.groups[cell] = group;
      else if (this.maze.isTileMap) this.#settleTile(cell);
      else if (change === "fill") this.floors[cell] = FLOOR.solid;
      else this.#reach(cell);
    }
    if (this.position === this.maze.ends[PHASE.loops]) this.loneFloor.forEach((tile) => this.#settleTile(tile));
  }

  /**
   * A log doesn't tell when a tile with no passage turns to wall, so it is floor only if it ends up as that.
   * @param {number} tile
   */
  #settleTile(tile) {
    const isFloor = this.passages[tile] > 0 || this.loneFloor.has(tile);
    this.floors[tile] = isFloor ? Math.max(FLOOR.carved, this.floors[tile]) : FLOOR.solid;
  }

  /** @param {number} cell */
  #reach(cell) {
    if (this.floors[cell] < FLOOR.carved) this.waiting[cell] = 0;
    this.floors[cell] = FLOOR.carved;
  }

  /**
   * A cell that has lost its last passage is rock again, unless the next beat gives it a new one.
   * @param {number[]} walledCells
   */
  #abandonWalledIn(walledCells) {
    const { maze } = this;
    const next = this.position + 1;
    const reopened = carves(maze.acts[next]) ? [maze.cells[next], neighbour(maze, maze.cells[next], maze.sides[next])] : [];
    for (const cell of walledCells) {
      if (maze.isTileMap) this.#settleTile(cell);
      else if (this.passages[cell] === 0 && !reopened.includes(cell)) this.floors[cell] = FLOOR.rock;
    }
  }

  /**
   * The cells of the run of erasing that starts at `beat`.
   * @param {number} beat
   */
  #cellsErasedFrom(beat) {
    const { acts, cells } = this.maze;
    let end = beat;
    while (acts[end] === ACT.erase) end++;
    return [...cells.subarray(beat, end)];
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
    this.carving.newCells = Number(this.floors[cell] < FLOOR.carved) + Number(this.floors[beyond] < FLOOR.carved);
    this.#reach(cell);
    this.#reach(beyond);
    // The larger piece keeps its root, and so its colour.
    const [one, other] = [this.pieceOf(cell), this.pieceOf(beyond)];
    const [large, small] = this.pieces[other] < this.pieces[one] ? [other, one] : [one, other];
    this.carving.hasJoined = isOpen && large !== small;
    if (this.carving.hasJoined) {
      this.pieces[large] += this.pieces[small];
      this.pieces[small] = large;
    }
  }
}
