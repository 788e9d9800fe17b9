// What mazehost put in a report, and how to unpack a run. `src/write/html/report.rs` is the other side.

import { PAGE, inflate, inflateText, unpackPlan } from "../data.js";
import { FLOOR, floorsOf } from "../replay.js";
import { neighbour } from "../ways.js";

/**
 * @typedef {[x: number, y: number]} CellAddress
 *
 * @typedef {object} Standing
 * @property {number} place Programs that tie have the same.
 * @property {string} program
 * @property {number} runs
 * @property {number} solved
 * @property {number} shortest How many of its paths were as short as can be.
 * @property {number} [mark] Of a solver, from 0 to 100. Higher is better.
 * @property {number} [score] Of a mouse: the mean. Lower is better.
 * @property {number} seconds
 *
 * @typedef {object} Run
 * @property {string} program
 * @property {string} maze
 * @property {"solved" | "wrong" | "unsolved" | "crashed" | "timed-out"} outcome
 * @property {number | null} length
 * @property {number | null} shortest
 * @property {number} seconds
 * @property {string | null} fault
 * @property {string} stderr
 * @property {number} [score] Of a mouse, as the next is.
 * @property {number} [commands]
 * @property {string} replay JSON, deflated and in base 64.
 *
 * @typedef {object} Report
 * @property {{ protocol: "text" | "mms", standings: Standing[], runs: Run[][] }} contest Each standing has a run on each maze.
 * @property {(import("../grid.js").PackedGrid & { rowLengths: string })[]} grids
 * @property {{ name: string, plan: import("../data.js").PackedPlan, solution: string | null }[]} mazes A solution is deflated: a
 * byte for each side that it takes.
 *
 * @typedef {object} Course A maze of the contest.
 * @property {import("../data.js").Plan} maze
 * @property {import("../replay.js").Ground} ground
 * @property {number[]} rowStarts The first cell of each row, and then the number of cells.
 * @property {number[]} shortestPath Its cells, or none if the maze has no solution.
 */

export const REPORT = /** @type {Report} */ (/** @type {unknown} */ (PAGE));
export const CONTEST = REPORT.contest;
export const IS_OF_MICE = CONTEST.protocol === "mms";

/**
 * @param {number} index Among the mazes of the contest.
 * @returns {Promise<Course>}
 */
export async function unpackCourse(index) {
  const { plan, solution } = REPORT.mazes[index];
  const grid = REPORT.grids[plan.grid];
  // A mouse can't leave the maze, so it finds a wall at any opening in the border.
  const maze = await unpackPlan(IS_OF_MICE ? { ...plan, doors: [], gaps: [] } : plan, grid);
  return {
    maze,
    ground: { floors: floorsOf(maze, FLOOR.carved), passages: maze.passages },
    rowStarts: runningTotals(JSON.parse(await inflateText(grid.rowLengths))),
    shortestPath: solution === null ? [] : cellsAlong(maze, await inflate(solution)),
  };
}

/** @param {number[]} numbers */
function runningTotals(numbers) {
  const totals = [0];
  for (const number of numbers) totals.push(totals[totals.length - 1] + number);
  return totals;
}

/**
 * @param {import("../data.js").Plan} maze
 * @param {Uint8Array} sides The way from the entry.
 */
function cellsAlong(maze, sides) {
  const cells = [maze.entry];
  for (const side of sides) cells.push(neighbour(maze, cells[cells.length - 1], side));
  return cells;
}

/**
 * The number of the cell that has this address, or -1.
 * @param {Course} course
 * @param {CellAddress} address
 */
export function cellAt({ rowStarts }, [x, y]) {
  const hasRow = y >= 0 && y < rowStarts.length - 1;
  return hasRow && x >= 0 && rowStarts[y] + x < rowStarts[y + 1] ? rowStarts[y] + x : -1;
}
