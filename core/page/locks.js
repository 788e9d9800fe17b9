// The rule of keys and locks, and the shortest walk that keeps it. The library has the same rule in its `Locks`.

import { neighbour, waysOut } from "./ways.js";

/**
 * @typedef {import("./data.js").Plan} Plan
 * @typedef {import("./data.js").Item} Item
 * @typedef {{ cell: number, held: number, before?: Halt }} Halt A cell on a walk, with the keys that are held there.
 */

/** A set of keys is a number, with a bit for each text that some lock has. */
export class Locks {
  /** @type {Map<number, number>} The keys that each cell with a lock needs. */
  #needs = new Map();
  /** @type {Map<number, number>} The keys that lie in each cell. */
  #gives = new Map();

  /** @param {Plan} maze */
  constructor(maze) {
    this.maze = maze;
    this.all = maze.items.filter(({ kind }) => kind === "lock");
    this.texts = [...new Set(this.all.map(({ text }) => text))];
    for (const item of maze.items) {
      const sets = item.kind === "lock" ? this.#needs : this.#gives;
      const bit = this.#bitOf(item);
      if (bit) sets.set(item.cell, (sets.get(item.cell) ?? 0) | bit);
    }
  }

  /**
   * It is 0 for a key that opens nothing, and for any other kind.
   * @param {Item} item
   */
  #bitOf({ kind, text }) {
    const at = kind === "key" || kind === "lock" ? this.texts.indexOf(text) : -1;
    return at < 0 ? 0 : 1 << at;
  }

  /** @param {number} cell */
  keysIn(cell) {
    return this.#gives.get(cell) ?? 0;
  }

  /**
   * Whether someone who holds these keys may enter `cell`.
   * @param {number} cell
   * @param {number} held
   */
  #admits(cell, held) {
    return ((this.#needs.get(cell) ?? 0) & ~held) === 0;
  }

  /**
   * Whether `item` is one of these keys, or a lock that one of them opens.
   * @param {Item} item
   * @param {number} held
   */
  isMatched(item, held) {
    return (this.#bitOf(item) & held) !== 0;
  }

  /**
   * The cells of a shortest walk from `start` to an exit, if there is one. Few cells hold a key or a lock, so the
   * search leaps from one of those to the next, and floods the maze only once from each.
   * @param {number} start
   * @param {number} held
   */
  wayOut(start, held) {
    /** @type {Map<number, [end: number, length: number][]>} */
    const legsFrom = new Map();
    /** @type {Halt[][]} By their moves from the start. */
    const queue = [[{ cell: start, held }]];
    const stateOf = (/** @type {Halt} */ halt) => halt.held * this.maze.passages.length + halt.cell;
    const fewestMoves = new Map([[stateOf(queue[0][0]), 0]]);
    for (let moves = 0; moves < queue.length; moves++) {
      for (const here of queue[moves] ?? []) {
        if (this.maze.exits.includes(here.cell)) return this.#walkTo(here);
        if (fewestMoves.get(stateOf(here)) !== moves) continue;
        const legs = legsFrom.get(here.cell) ?? this.#flood(here.cell).legs;
        legsFrom.set(here.cell, legs);
        for (const [cell, length] of legs.filter(([end]) => this.#admits(end, here.held))) {
          const there = { cell, held: here.held | this.keysIn(cell), before: here };
          if (moves + length >= (fewestMoves.get(stateOf(there)) ?? Infinity)) continue;
          fewestMoves.set(stateOf(there), moves + length);
          (queue[moves + length] ??= []).push(there);
        }
      }
    }
    return undefined;
  }

  /** @param {Halt} last */
  #walkTo(last) {
    const walk = [last.cell];
    for (let halt = last; halt.before; halt = halt.before) {
      const { cameFrom } = this.#flood(halt.before.cell);
      for (let cell = halt.cell; cell !== halt.before.cell; cell = cameFrom[cell]) walk.push(cameFrom[cell]);
    }
    return walk.reverse();
  }

  /**
   * A breadth-first search that stops at each key, lock and exit.
   * @param {number} start
   */
  #flood(start) {
    const { maze } = this;
    const ends = new Set([...this.#needs.keys(), ...this.#gives.keys(), ...maze.exits]);
    const cameFrom = new Int32Array(maze.passages.length).fill(-1);
    /** @type {[end: number, length: number][]} */
    const legs = [];
    const queue = [[start, 0]];
    cameFrom[start] = start;
    for (const [cell, moves] of queue) {
      for (const next of waysOut(maze, cell).map((side) => neighbour(maze, cell, side))) {
        if (cameFrom[next] >= 0) continue;
        cameFrom[next] = cell;
        (ends.has(next) ? legs : queue).push([next, moves + 1]);
      }
    }
    return { legs, cameFrom };
  }
}
