// What the carving of a maze will show at some time, so that its legend and captions speak of nothing else.

import { PHASE } from "./data.js";
import { ACT, FLOOR, Replay } from "./replay.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 *
 * @typedef {object} Survey
 * @property {Set<number>} acts
 * @property {Set<number>} groups
 * @property {boolean} hasRegions Whether the maze grows as separate regions, which then merge.
 * @property {boolean} hasLateWalls Whether an add-on builds walls once the algorithm is done.
 * @property {boolean} hasSolid Whether the finished maze has a solid cell within its outline.
 */

/** @type {WeakMap<Maze, Survey>} */
const surveys = new WeakMap();

/** @param {Maze} maze */
export function surveyOf(maze) {
  const survey = surveys.get(maze) ?? takeSurvey(maze);
  surveys.set(maze, survey);
  return survey;
}

/**
 * Whether any beat of `maze` is this act.
 * @param {Maze} maze
 * @param {number} act
 */
export function does(maze, act) {
  return surveyOf(maze).acts.has(act);
}

/**
 * A trail that is carved as it grows is the way back, which is kept on a stack.
 * @param {Maze} maze
 */
export function hasStack(maze) {
  return does(maze, ACT.advance);
}

/**
 * Whether its floors take strong colours while it is carved.
 * @param {Maze} maze
 */
export function isColourful(maze) {
  const { groups, hasRegions } = surveyOf(maze);
  return hasRegions || groups.size > 0 || does(maze, ACT.queue);
}

/**
 * @param {Maze} maze
 * @returns {Survey}
 */
function takeSurvey(maze) {
  const replay = new Replay(maze);
  let hasRegions = false;
  for (let beat = 0; beat < maze.ends[PHASE.carving]; beat++) {
    const { carving, groups } = replay.seek(beat + 1);
    // The colour of a group would hide that of a region.
    const isPlainCarve = maze.acts[beat] === ACT.carve && groups[maze.cells[beat]] === 0;
    hasRegions ||= isPlainCarve && carving.hasJoined && carving.newCells === 0;
  }
  return {
    acts: new Set(maze.acts),
    groups: new Set(maze.asides.flatMap(({ group }) => group || [])),
    // The regions of a tile map may part again, which a replay can't follow.
    hasRegions: hasRegions && !maze.isTileMap,
    hasLateWalls: maze.acts.subarray(maze.ends[PHASE.carving], maze.ends[PHASE.loops]).includes(ACT.build),
    hasSolid: replay.floors.some((floor, cell) => floor === FLOOR.solid && !maze.outside[cell]),
  };
}
