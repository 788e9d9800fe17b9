// Where a solver's path went wrong, and how.

import { grouped } from "../dom.js";
import { edgeAt, placeOf } from "../grid.js";
import { sideTowards } from "../ways.js";
import { cellAt } from "./contest.js";

/**
 * @typedef {import("./contest.js").CellAddress} CellAddress
 * @typedef {import("./contest.js").Course} Course
 * @typedef {import("../grid.js").Xy} Xy
 *
 * @typedef {object} Blunder
 * @property {Xy} from The middle of the last cell that the path reached.
 * @property {Xy} at What stopped it: a wall, a lock, the cell that it jumped to, or its own end.
 * @property {string} words
 */

/**
 * A path that stops too soon.
 * @param {Course} course
 * @param {number} moves
 * @param {CellAddress} last
 * @returns {Blunder}
 */
export function earlyEnd(course, moves, last) {
  const cell = cellAt(course, last);
  const place = placeOf(course.maze.grid, cell);
  const isUnreadable = moves === 0 || course.maze.exits.includes(cell);
  const words = isUnreadable ? `The path can be followed no further than ${last}` : `The path ends at ${last}, which is no exit`;
  return { from: place, at: place, words };
}

/**
 * A move that can't be made.
 * @param {Course} course
 * @param {number} number Of the move, from 1.
 * @param {CellAddress} from
 * @param {CellAddress} to
 * @returns {Blunder}
 */
export function refusedMove(course, number, from, to) {
  const { at, deed } = obstacleBetween(course, from, to);
  return { from: placeOf(course.maze.grid, cellAt(course, from)), at, words: `Move ${grouped(number)}, from ${from} to ${to}, ${deed}` };
}

/**
 * @param {Course} course
 * @param {CellAddress} from
 * @param {CellAddress} to
 */
function obstacleBetween(course, from, to) {
  const { maze } = course;
  const cell = cellAt(course, from);
  const target = cellAt(course, to);
  if (target < 0) {
    const border = borderCrossed(maze.grid, cell, [to[0] - from[0], to[1] - from[1]]);
    return { at: placeOf(maze.grid, cell, border?.door), deed: "leaves the maze" };
  }
  const side = sideTowards(maze, cell, target);
  const beyond = placeOf(maze.grid, target);
  if (side === undefined) return { at: beyond, deed: "jumps to a cell that is no neighbour" };
  if (maze.passages[cell] >> side & 1) {
    const isLocked = maze.items.some((item) => item.kind === "lock" && item.cell === target);
    return { at: beyond, deed: isLocked ? "meets a lock without its key" : "is not a move on this grid" };
  }
  const edge = edgeAt(maze.grid, cell, side);
  return edge ? { at: placeOf(maze.grid, cell, edge.door), deed: "goes through a wall" } : { at: beyond, deed: "finds no stairs" };
}

/**
 * The edge of a cell that a move out of the maze crosses. An address outside has no place, so only squares tell.
 * @param {import("../grid.js").Grid} grid
 * @param {number} cell
 * @param {Xy} move The change of address.
 */
function borderCrossed({ isBoxed, outlines }, cell, move) {
  return isBoxed ? outlines[cell].find(({ door }) => door.every((half, axis) => 2 * half === move[axis])) : undefined;
}
