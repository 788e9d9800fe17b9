// The replay of a path that a solver printed.

import { bareColour } from "../colour.js";
import { counted, grouped } from "../dom.js";
import { placeOf } from "../grid.js";
import { paintItems } from "../items.js";
import { Locks } from "../locks.js";
import { paintEndpoints, paintHead, paintRoute, paintStairs } from "../marks.js";
import { paintGround } from "../paint.js";
import { paintBlunder } from "./alarms.js";
import { earlyEnd, refusedMove } from "./blunder.js";
import { cellAt } from "./contest.js";
import { paintShortestPath } from "./shortest.js";
import { VERDICTS } from "./verdicts.js";

/**
 * @typedef {import("./contest.js").CellAddress} CellAddress
 * @typedef {import("./screening.js").Playable} Playable
 *
 * @typedef {object} RecordedPath
 * @property {CellAddress[]} cells Those that were walked by the rules, from the entry on.
 * @property {CellAddress | null} refused Where the next move tried to go, and couldn't.
 * @property {boolean} isCutShort
 */

/** A line that covers itself many times is slow to draw. So it goes back this many moves, or one for each cell of the maze. */
const LINE_MOVES = 2000;

/** @implements {Playable} */
export class SolverRun {
  longestSeconds = 12;
  faultLabel = "Go to the mistake";
  #step = 0;

  /**
   * @param {import("./contest.js").Course} course
   * @param {import("./contest.js").Run} run
   * @param {RecordedPath} recorded
   */
  constructor(course, run, recorded) {
    this.course = course;
    this.run = run;
    this.addresses = recorded.cells;
    this.isCutShort = recorded.isCutShort;
    this.cells = recorded.cells.map((address) => cellAt(course, address));
    this.moves = this.cells.length - 1;
    this.blunder = this.#findBlunder(recorded);
    this.steps = this.moves + (this.blunder && recorded.refused ? 1 : 0);
    this.faultSteps = this.blunder ? [this.steps] : [];
    this.locks = new Locks(course.maze);
    /** The move by which each cell is first reached. */
    this.arrivals = new Float64Array(course.maze.passages.length).fill(Infinity);
    let held = 0;
    /** The keys that are held after each move. */
    this.keys = this.cells.map((cell) => (held |= this.locks.keysIn(cell)));
    this.cells.forEach((cell, move) => (this.arrivals[cell] = Math.min(this.arrivals[cell], move)));
  }

  /** @param {RecordedPath} recorded */
  #findBlunder({ cells, refused, isCutShort }) {
    const last = cells[cells.length - 1];
    // The end of such a recording is not the end of the path.
    if (isCutShort) return undefined;
    if (refused) return refusedMove(this.course, cells.length, last, refused);
    return this.run.outcome === "wrong" ? earlyEnd(this.course, cells.length - 1, last) : undefined;
  }

  /** @param {number} progress */
  seek(progress) {
    this.#step = Math.floor(progress);
  }

  /** A move that was refused is a step, and leads nowhere. */
  get #movesMade() {
    return Math.min(this.#step, this.moves);
  }

  get place() {
    return placeOf(this.course.maze.grid, this.cells[this.#movesMade]);
  }

  get phase() {
    return this.#step < this.steps ? "Walking" : VERDICTS[this.run.outcome].words;
  }

  get caption() {
    const step = this.#step;
    if (step === this.steps) return this.#ending();
    if (step === 0) return `The path starts at the entry, ${this.addresses[0]}`;
    return `Move ${grouped(step)}, from ${this.addresses[step - 1]} to ${this.addresses[step]}`;
  }

  #ending() {
    const moves = counted(this.moves, "move");
    if (this.blunder) return this.blunder.words;
    if (this.isCutShort) return `The recording ends after ${moves}`;
    if (this.run.outcome === "solved") return `The path reaches the exit in ${moves}`;
    return this.moves === 0 ? "There is no path to show" : `The path ends at ${this.addresses[this.moves]}, after ${moves}`;
  }

  /** @type {Playable["paint"]} */
  paint(board, palette, showsShortest) {
    const { maze, ground } = this.course;
    const made = this.#movesMade;
    const lineStart = Math.max(0, made - Math.max(LINE_MOVES, maze.passages.length));
    paintGround(board, ground, palette, (cell) => (this.arrivals[cell] <= made ? palette.search : bareColour(maze, cell, palette)));
    paintRoute(board, this.cells.slice(lineStart, made + 1), palette.path);
    if (showsShortest) paintShortestPath(board, this.course, palette);
    paintEndpoints(board, palette);
    paintStairs(board, maze.passages, palette);
    paintItems(board, palette, (item) => this.locks.isMatched(item, this.keys[made]));
    if (this.#step < this.steps) paintHead(board, this.cells[made], palette);
    if (this.blunder) paintBlunder(board, this.blunder, palette);
  }

  /** @type {Playable["legend"]} */
  legend(palette) {
    return [
      [this.moves > 0, "Its path", palette.path, "line"],
      [true, "Visited", palette.search],
      [this.blunder, "Where it went wrong", palette.kept, "cross"],
    ];
  }
}
