// The replay of a micromouse.

import { paintEndpoints } from "../marks.js";
import { paintCrosses } from "./alarms.js";
import { paintMap, paintMapTexts, unknownWallColour } from "./map-paint.js";
import { HALF_STEPS, readMouseLog } from "./mouse-log.js";
import { MouseMap } from "./mouse-map.js";
import { paintMouse, paintMoves } from "./mouse-paint.js";
import { mouseCaption } from "./mouse-words.js";
import { numeral } from "./labels.js";
import { paintShortestPath } from "./shortest.js";

/**
 * @typedef {import("../grid.js").Xy} Xy
 * @typedef {import("./mouse-log.js").Pose} Pose
 * @typedef {import("./screening.js").Playable} Playable
 */

/** As shares of a cell. */
const TRAIL_THICKNESS = 0.07;
const BEST_RUN_THICKNESS = 0.16;

/** @implements {Playable} */
export class MouseRun {
  longestSeconds = 90;
  faultLabel = "Go to the next crash";
  #step = 0;
  /** How much of the next step it has made. */
  #share = 0;
  /** @type {{ steps: Pose["best"], moves: [from: Xy, to: Xy][] }} The best run so far. */
  #best = { steps: undefined, moves: [] };

  /**
   * @param {import("./contest.js").Course} course
   * @param {{ events: import("./mouse-log.js").MouseLogEntry[], isCutShort: boolean }} recorded
   */
  constructor(course, { events, isCutShort }) {
    const { poses, notes } = readMouseLog(events);
    this.course = course;
    this.isCutShort = isCutShort;
    this.poses = poses;
    this.steps = poses.length - 1;
    this.map = new MouseMap(course, notes);
    this.faultSteps = this.#stepsThat("crash");
    this.newMoves = this.#distinctMoves(this.#stepsThat("move"));
    this.newCrashes = firstOfEachKind(this.faultSteps, (step) => `${poses[step].position} ${poses[step].heading}`);
  }

  /** @param {Pose["deed"]} deed */
  #stepsThat(deed) {
    return [...this.poses.keys()].filter((step) => this.poses[step].deed === deed);
  }

  /** @param {number} progress */
  seek(progress) {
    this.#step = Math.floor(progress);
    // Nothing glides back to the start, through the walls.
    this.#share = this.poses.at(this.#step + 1)?.deed === "reset" ? 0 : progress - this.#step;
    const { notes, best } = this.#pose;
    this.map.seek(notes);
    if (best !== this.#best.steps) this.#best = { steps: best, moves: best ? this.#movesBetween(...best) : [] };
  }

  get #pose() {
    return this.poses[this.#step];
  }

  get #nextPose() {
    return this.poses[Math.min(this.#step + 1, this.steps)];
  }

  /**
   * @param {import("./mouse-log.js").Position} position
   * @returns {Xy}
   */
  #placeAt([x, y]) {
    return [x / 2, this.course.maze.grid.extent[1] - y / 2];
  }

  get place() {
    const [x, y] = this.#pose.position;
    const [nextX, nextY] = this.#nextPose.position;
    return this.#placeAt([x + (nextX - x) * this.#share, y + (nextY - y) * this.#share]);
  }

  get phase() {
    return `Score ${numeral(this.#pose.score, 2)}`;
  }

  get caption() {
    return mouseCaption(this.#pose, this.#step);
  }

  /**
   * @param {number} step
   * @returns {[from: Xy, to: Xy]}
   */
  #moveOf(step) {
    return [this.#placeAt(this.poses[step - 1].position), this.#placeAt(this.poses[step].position)];
  }

  /**
   * What it hit is half a step ahead.
   * @param {number} step
   */
  #placeOfCrash(step) {
    const { position: [x, y], heading } = this.poses[step];
    const [dx, dy] = HALF_STEPS[heading];
    return this.#placeAt([x + dx, y + dy]);
  }

  /** @type {Playable["paint"]} */
  paint(board, palette, showsShortest) {
    const isPast = (/** @type {number} */ step) => step <= this.#step;
    const trail = this.newMoves.filter(isPast).map((step) => this.#moveOf(step));
    paintMap(board, this.map, palette);
    paintMoves(board, [...trail, [this.#placeAt(this.#pose.position), this.place]], palette.trail, TRAIL_THICKNESS);
    paintMoves(board, this.#best.moves, palette.path, BEST_RUN_THICKNESS);
    if (showsShortest) paintShortestPath(board, this.course, palette);
    paintEndpoints(board, palette);
    paintMapTexts(board, this.map, palette);
    paintMouse(board, this.place, this.#pose.heading + this.#nextPose.turn * this.#share, palette);
    paintCrosses(board, this.newCrashes.filter(isPast).map((step) => this.#placeOfCrash(step)), palette);
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  #movesBetween(first, last) {
    const steps = Array.from({ length: last - first }, (_, at) => first + at + 1);
    return this.#distinctMoves(steps.filter((step) => this.poses[step].deed === "move")).map((step) => this.#moveOf(step));
  }

  /**
   * A mouse may go the same way thousands of times, and that is drawn only once.
   * @param {number[]} steps
   */
  #distinctMoves(steps) {
    return firstOfEachKind(steps, (step) => `${this.poses[step - 1].position} ${this.poses[step].position}`);
  }

  /** @type {Playable["legend"]} */
  legend(palette) {
    const { map } = this;
    return [
      [true, "Mouse", palette.head, "dot"],
      [this.newMoves.length > 0, "Trail", palette.trail, "line"],
      [this.poses[this.steps].best, "Best run so far", palette.path, "line"],
      [map.hasWalls, "Wall that it knows", palette.wallOverColours, "line"],
      [map.hasWalls, "Other wall", unknownWallColour(palette), "line"],
      [map.isEverMistaken(), "Wall that is not there", palette.kept, "dot"],
      [this.faultSteps.length > 0, "Crash", palette.kept, "cross"],
    ];
  }
}

/**
 * @param {number[]} steps
 * @param {(step: number) => string} kindOf
 */
function firstOfEachKind(steps, kindOf) {
  /** @type {Map<string, number>} */
  const firsts = new Map();
  for (const step of steps) {
    const kind = kindOf(step);
    if (!firsts.has(kind)) firsts.set(kind, step);
  }
  return [...firsts.values()];
}
