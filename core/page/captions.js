// What the last beat did and why, in words. They go by the beats alone, so they suit anyone's plugin.

import { counted } from "./dom.js";
import { ACT, FLOOR, OFF_TRAIL } from "./replay.js";
import { neighbour, waysOut } from "./ways.js";

/** @typedef {import("./data.js").Maze} Maze */

/** @type {Record<number, string>} */
const DEEDS = {
  [ACT.build]: "Builds a wall.",
  [ACT.openAll]: "Removes every inner wall, to build them up again.",
  [ACT.queue]: "Adds a cell to the frontier, where it waits for its turn.",
  [ACT.scan]: "Scans for a cell to go on from, and looks at this one.",
  [ACT.trail]: "Steps to a cell, and adds it to the trail.",
  [ACT.erase]: "The walk has met its own trail, so the loop is erased.",
  [ACT.advance]: "Carves into a cell that it has not seen, and puts it on the stack.",
  [ACT.follow]: "The walk has reached the maze, so its trail is carved as a corridor.",
};

/** @param {import("./replay.js").Replay} replay */
export function captionOf(replay) {
  const { maze, position } = replay;
  const [beat, [carved, looped, searched, walked]] = [position - 1, maze.ends];
  if (position >= walked) return outcomeOf(maze);
  if (beat < 0) return maze.steps === null ? "The search starts at the entry." : "Every wall is standing.";
  if (beat < carved) return DEEDS[maze.acts[beat]] ?? reasonFor(replay, beat);
  if (beat < looped) return "Removes a wall between two cells that are joined already, which makes a loop.";
  if (beat >= searched) return `Traces the path that ${maze.solver} found.`;
  return `${maze.solver} ${maze.acts[beat] === ACT.visit ? "looks at a cell" : "rules out a cell that leads nowhere"}.`;
}

/**
 * For the acts whose meaning depends on what is round them.
 * @param {import("./replay.js").Replay} replay
 * @param {number} beat
 */
function reasonFor(replay, beat) {
  const { maze, passages } = replay;
  const [act, cell] = [maze.acts[beat], maze.cells[beat]];
  if (act === ACT.pop) {
    return replay.tip < 0 ? "Takes the last cell off the stack." : "No way on is left here, so it takes the cell off the stack and backs up.";
  }
  if (act === ACT.cursor) {
    if (replay.trail[cell] !== OFF_TRAIL) return "Goes on from where the loop began.";
    return replay.floors[cell] >= FLOOR.carved ? "Moves to a cell that is in the maze already, and carves nothing." : "Moves to a cell.";
  }
  const beyond = neighbour(maze, cell, maze.sides[beat]);
  if (act === ACT.reject) {
    return replay.pieceOf(cell) === replay.pieceOf(beyond)
      ? "Keeps this wall: its two sides are joined already, so removing it would make a loop."
      : "Tries this wall, and keeps it.";
  }
  if (maze.acts[beat - 1] === ACT.scan) return "The scan has found a new cell beside the maze, and joins it on.";
  const fresh = [cell, beyond].filter((at) => waysOut({ passages }, at).length === 1).length;
  return ["Removes a wall, and so joins the regions on its two sides.", "Removes a wall, and so takes in one more cell.", "Removes a wall, and so starts a region of two cells."][fresh];
}

/** @param {Maze} maze */
function outcomeOf({ solver, found, length }) {
  if (length === null) return "No way leads from the entry to the exit.";
  if (found === null) return `${solver} gave up, though there is a path of ${counted(length, "move")}.`;
  return `${solver} found a path of ${counted(found, "move")}. ${found === length ? "None is shorter." : `The shortest has ${length}.`}`;
}

/**
 * The same in a word or two.
 * @param {Maze} maze
 */
export function endingOf({ found, length }) {
  if (length === null) return "No way out";
  return found === null ? "Gave up" : "Done";
}
