// What a mouse has drawn on its map by some step: colours, texts and the walls that it knows of.

import { neighbour } from "../ways.js";
import { cellAt } from "./contest.js";

/**
 * @typedef {import("./mouse-log.js").Note} Note
 * @typedef {import("./contest.js").Course} Course
 */

/** The side of a square cell that each letter names. */
const WALL_SIDES = { n: 0, e: 1, s: 2, w: 3 };

export class MouseMap {
  #notesTaken = 0;

  /**
   * @param {Course} course
   * @param {Note[]} notes
   */
  constructor(course, notes) {
    const cellCount = course.maze.passages.length;
    this.course = course;
    this.notes = notes;
    /** Whether it declares a wall at any time. */
    this.hasWalls = notes.some(([kind]) => kind === "wall");
    /** @type {(string | null)[]} The letter of each cell's colour. */
    this.colours = Array(cellCount).fill(null);
    /** @type {(string | null)[]} */
    this.texts = Array(cellCount).fill(null);
    /** A byte for each cell, with a bit for each side on which it has declared a wall. */
    this.walls = new Uint8Array(cellCount);
  }

  /** @param {number} count How many of the notes to show. */
  seek(count) {
    if (count < this.#notesTaken) {
      this.colours.fill(null);
      this.texts.fill(null);
      this.walls.fill(0);
      this.#notesTaken = 0;
    }
    while (this.#notesTaken < count) this.#take(this.notes[this.#notesTaken++]);
  }

  /** Whether it declares, at any time, a wall that is not there. */
  isEverMistaken() {
    const { passages } = this.course.maze;
    return this.notes.some((note) => note[0] === "wall" && note[4] && passages[this.#cellOf(note)] >> WALL_SIDES[note[3]] & 1);
  }

  /**
   * A mouse counts its rows from the bottom.
   * @param {Note} note
   */
  #cellOf([, x, y]) {
    const height = this.course.maze.grid.extent[1];
    return cellAt(this.course, [x, height - 1 - y]);
  }

  /** @param {Note} note */
  #take(note) {
    const cell = this.#cellOf(note);
    if (cell < 0) return;
    if (note[0] === "wall") this.#declareWall(cell, WALL_SIDES[note[3]], note[4]);
    else (note[0] === "colour" ? this.colours : this.texts)[cell] = note[3];
  }

  /**
   * @param {number} cell
   * @param {number} side
   * @param {boolean} isKnown
   */
  #declareWall(cell, side, isKnown) {
    const { walls } = this;
    const beyond = neighbour(this.course.maze, cell, side);
    walls[cell] = isKnown ? walls[cell] | 1 << side : walls[cell] & ~(1 << side);
    if (beyond >= 0) walls[beyond] = isKnown ? walls[beyond] | 1 << (side ^ 2) : walls[beyond] & ~(1 << (side ^ 2));
  }
}
