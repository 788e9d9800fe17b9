// What the last beat did and why, in words. An algorithm may give its own. These go by the beats alone, so
// they are true of anyone's plugin.

import { PHASE } from "./data.js";
import { counted, listed } from "./dom.js";
import { ACT, FLOOR, carves } from "./replay.js";
import { hasStack, surveyOf } from "./survey.js";
import { neighbour, stopsBeyond } from "./ways.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./replay.js").Replay} Replay
 */

/** @type {Record<number, (replay: Replay, beat: number) => string>} */
const DEEDS = {
  [ACT.carve]: captionOfCarve,
  [ACT.build]: ({ maze }) => (maze.isTileMap ? "Turns a tile into wall." : "Builds a wall."),
  [ACT.openAll]: () => "Removes every inner wall, to build them up again.",
  [ACT.cursor]: ({ floors, head }) =>
    (floors[head] >= FLOOR.carved ? "Moves to a cell that is in the maze already, and carves nothing." : "Moves to a cell."),
  [ACT.queue]: () => "Adds a cell to the frontier, where it waits for its turn.",
  [ACT.reject]: captionOfKeptWall,
  [ACT.scan]: () => "Scans for a cell to go on from, and looks at this one.",
  [ACT.trail]: ({ maze, trail, head }) => {
    if (hasStack(maze)) return "Puts this cell on the stack.";
    return trail[head] < 0 ? "A new walk sets out from this cell." : "Steps to a cell, and adds it to the trail.";
  },
  [ACT.close]: ({ loop }) =>
    (loop.length === 2 ? "The walk steps straight back, which is the smallest loop." : "The walk has met its own trail, and so closed a loop."),
  [ACT.erase]: () => "The loop is erased, cell by cell, back to where it closed.",
  [ACT.pop]: ({ maze, tip }) => {
    if (!hasStack(maze)) return "Takes a cell off the trail.";
    return tip < 0 ? "Takes the last cell off the stack." : "The last cell had no way on, so it takes that off the stack and backs up.";
  },
  [ACT.advance]: () => "Carves into a cell that it has not seen, and puts it on the stack.",
  [ACT.follow]: () => "The walk has reached the maze, so its trail is carved as a corridor.",
  [ACT.claim]: () => "Adds this cell to a group.",
};

/** @param {Replay} replay */
export function captionOf(replay) {
  const { maze, position } = replay;
  const [carved, looped, searched, walked] = maze.ends;
  const beat = position - 1;
  const act = maze.acts[beat];
  if (position >= walked) return outcomeOf(maze);
  if (beat < 0) return openingOf(replay);
  if (beat < carved) return (replay.captions[act] || DEEDS[act](replay, beat)) + (isTunnelling(maze, beat) ? " This is a tunnel." : "");
  if (beat < looped) return captionOfLateChange(replay, beat);
  if (beat >= searched) return `Traces the path that the solver, ${maze.solver}, found.`;
  return `The solver, ${maze.solver}, ${act === ACT.visit ? "looks at a cell" : "rules out a cell that leads nowhere new"}.`;
}

/**
 * Once the algorithm is done, loops are opened, and then an add-on may both build walls and remove them.
 * @param {Replay} replay
 * @param {number} beat
 */
function captionOfLateChange({ maze, carving }, beat) {
  if (maze.acts[beat] === ACT.build) return "An add-on builds a wall.";
  const mayBeParted = maze.acts.subarray(maze.ends[PHASE.carving], beat).includes(ACT.build);
  if (mayBeParted || carving.hasJoined) return "An add-on removes a wall.";
  return "Removes a wall between two cells that are joined already, which makes a loop.";
}

/**
 * Whether a beat carves under a cell of a weave, to the one beyond it.
 * @param {Maze} maze
 * @param {number} beat
 */
function isTunnelling(maze, beat) {
  return carves(maze.acts[beat]) && stopsBeyond(maze, maze.cells[beat], maze.sides[beat]).some(({ by }) => by === "tunnel");
}

/** @param {Replay} replay */
function openingOf({ maze, floors }) {
  if (maze.steps === null) return "The search starts at the entry.";
  if (maze.isTileMap) return "The floor has yet to be dug out of solid wall.";
  const reached = floors.filter((floor) => floor === FLOOR.carved).length;
  return reached > 0 ? `The maze starts as ${counted(reached, "cell")}, in solid rock.` : "Nothing is carved yet: every wall is standing.";
}

/**
 * @param {Replay} replay
 * @param {number} beat
 */
function captionOfCarve({ maze, carving: { newCells, hasJoined } }, beat) {
  if (maze.isTileMap) return "Turns a tile into floor.";
  if (newCells === 2) return `Removes a wall, and so starts ${surveyOf(maze).hasRegions ? "a region of" : "with"} two cells.`;
  if (newCells === 1 && maze.acts[beat - 1] === ACT.scan) return "The scan has found a new cell beside the maze, and joins it on.";
  if (newCells === 1) return "Removes a wall, and so takes in one more cell.";
  return hasJoined ? "Removes a wall, and so joins the regions on its two sides." : "Removes a wall between two cells that are in the maze already.";
}

/**
 * @param {Replay} replay
 * @param {number} beat
 */
function captionOfKeptWall(replay, beat) {
  const { maze } = replay;
  const cell = maze.cells[beat];
  // A replay knows which cells were joined once, and not whether a new wall has parted them since.
  const mayBeParted = maze.acts.subarray(0, beat).includes(ACT.build);
  const areJoined = !mayBeParted && replay.pieceOf(cell) === replay.pieceOf(neighbour(maze, cell, maze.sides[beat]));
  return areJoined ? "Keeps this wall: its two sides are joined already, so removing it would make a loop." : "Tries this wall, and keeps it.";
}

/**
 * What the animation of these mazes leaves out, if anything.
 * @param {{ name: string, maze: Maze }[]} cast
 */
export function omissionsOf(cast) {
  const lacking = cast.filter(({ maze }) => maze.lacksHints);
  if (lacking.length === 0) return "";
  const names = listed(lacking.map(({ name }) => name));
  const ending = lacking.some(({ maze }) => maze.isCutShort) ? ", and the last of those are skipped" : "";
  return `${names} took too many steps to show them all. The hints are left out: you see only the walls that change${ending}.`;
}

/** @param {Maze} maze */
function outcomeOf({ solver, found, length, items }) {
  const hasLocks = items.some(({ kind }) => kind === "lock");
  if (length === null) return `No way leads from the entry to the exit${hasLocks ? " with the keys that can be reached" : ""}.`;
  if (found === null) return `${solver} gave up, though there is a path of ${counted(length, "move")}.`;
  const rule = hasLocks ? ", which passes no lock before it has the key" : "";
  return `${solver} found a path of ${counted(found, "move")}${rule}. ${found === length ? "None is shorter." : `The shortest has ${length}.`}`;
}

/**
 * The same in a word or two.
 * @param {Maze} maze
 */
export function endingOf({ found, length }) {
  if (length === null) return "No way out";
  return found === null ? "Gave up" : "Done";
}
