// Plays one run on the stage.

import { Board } from "../board.js";
import { Clock } from "../clock.js";
import { solidColour } from "../colour.js";
import { inflateText } from "../data.js";
import { CALM, byId } from "../dom.js";
import { fillLegend, landmarkRows } from "../legend.js";
import { FLOOR } from "../replay.js";
import { Transport } from "../transport.js";
import { CONTEST, IS_OF_MICE, unpackCourse } from "./contest.js";
import { MouseRun } from "./mouse-run.js";
import { SolverRun } from "./solver-run.js";

/**
 * @typedef {import("../colour.js").Palette} Palette
 * @typedef {{ palette: Palette, showsShortest: boolean, isZoomed: boolean }} View
 *
 * @typedef {object} Playable A run of either kind, at the step that was last sought.
 * @property {import("./contest.js").Course} course
 * @property {number} steps
 * @property {number} longestSeconds A replay of very many steps goes faster, to end within this time.
 * @property {boolean} isCutShort
 * @property {number[]} faultSteps Those at which something went wrong.
 * @property {string} faultLabel For the button that goes to the next of those.
 * @property {(progress: number) => void} seek Goes to a step, or to part of the way to the next.
 * @property {import("../grid.js").Xy} place Where the walker or the mouse is.
 * @property {string} phase
 * @property {string} caption
 * @property {(board: Board, palette: Palette, showsShortest: boolean) => void} paint
 * @property {(palette: Palette) => import("../legend.js").Row[]} legend
 */

/** Few enough for the eye to follow. */
const STEPS_A_SECOND = 8;
/** In CSS pixels. It has room for two rows of a mouse's text. */
const ZOOMED_CELL = 56;

/**
 * @param {import("./choice.js").RunPlace} place
 * @returns {Promise<Playable>}
 */
export async function unpackRun({ program, maze }) {
  const run = CONTEST.runs[program][maze];
  const course = await unpackCourse(maze);
  const recorded = JSON.parse(await inflateText(run.replay));
  return IS_OF_MICE ? new MouseRun(course, recorded) : new SolverRun(course, run, recorded);
}

export class Screening {
  /**
   * @param {Playable} playable
   * @param {number | undefined} step The one at which it starts paused, if it does.
   * @param {import("../transport.js").Watcher} watcher
   * @param {AbortSignal} signal Ends this run's hold on the controls.
   */
  constructor(playable, step, watcher, signal) {
    const { maze } = playable.course;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
    this.playable = playable;
    this.board = new Board(canvas, maze);
    this.clock = new Clock([playable.steps], [playable.longestSeconds], STEPS_A_SECOND);
    this.transport = new Transport(this.clock, { step }, watcher, signal);
    canvas.ariaLabel = `A maze, ${maze.grid.name}`;
    byId("omissions").textContent = playable.isCutShort ? "This run was too long to record whole, so its replay ends early." : "";
    byId("to-fault").hidden = playable.faultSteps.length === 0;
    byId("to-fault").textContent = playable.faultLabel;
    byId("to-fault").addEventListener("click", () => this.#goToFault(), { signal });
  }

  #goToFault() {
    const { faultSteps } = this.playable;
    this.transport.pauseAt(faultSteps.find((step) => step > this.clock.position) ?? faultSteps[0]);
    byId("theatre").scrollIntoView({ block: "nearest" });
  }

  /** @param {View} view */
  explainMarks({ palette, showsShortest }) {
    const { maze, ground, shortestPath } = this.playable.course;
    const hasSolid = ground.floors.some((floor, cell) => floor === FLOOR.solid && !maze.outside[cell]);
    byId("shortest").toggleAttribute("disabled", shortestPath.length === 0);
    fillLegend([
      ...this.playable.legend(palette),
      [showsShortest && shortestPath.length > 0, "A shortest path", palette.entry, "line"],
      ...landmarkRows([maze], palette),
      [hasSolid, maze.solid, solidColour(maze, palette)],
    ]);
  }

  /**
   * Moves on by `seconds` and draws. Returns whether more frames are needed.
   * @param {number} seconds
   * @param {View} view
   */
  frame(seconds, { palette, showsShortest, isZoomed }) {
    const { playable, board, clock, transport } = this;
    transport.advance(seconds);
    playable.seek(transport.isPlaying && !CALM.matches ? clock.progress : clock.position);
    // A caption that appears takes room from the canvas, so it comes first.
    byId("caption").textContent = playable.caption;
    transport.show(playable.phase);
    board.fitPage(isZoomed ? playable.place : undefined, ZOOMED_CELL);
    playable.paint(board, palette, showsShortest);
    return transport.isPlaying;
  }
}
