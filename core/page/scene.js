// The picture of a replay: which colour each cell has at each moment, and why.

import { bareColour } from "./colour.js";
import { PHASE } from "./data.js";
import { paintHints } from "./hints.js";
import { paintItems } from "./items.js";
import { paintEndpoints, paintHead, paintRoute, paintStairs } from "./marks.js";
import { paintGround } from "./paint.js";
import { FLOOR } from "./replay.js";
import { isColourful, surveyOf } from "./survey.js";
import { distancesFrom } from "./ways.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {{ palette: Palette, hasHeat: boolean }} Looks
 */

/** The head's wake lasts for this share of the carving, but no less than a few beats. */
const WAKE_SHARE = 1 / 40;

/**
 * @param {Board} board
 * @param {Replay} replay
 * @param {Looks} looks
 */
export function paintScene(board, replay, looks) {
  const { palette } = looks;
  const isMaking = replay.position < replay.maze.ends[PHASE.loops];
  const wall = isMaking && isColourful(replay.maze) ? palette.wallOverColours : palette.wall;
  paintGround(board, replay, { ...palette, wall }, isMaking ? makingColours(replay, palette) : solvingColours(replay, looks));
  if (replay.position < replay.maze.ends[PHASE.carving]) paintHints(board, replay, palette);
  paintRoute(board, replay.path, palette.path);
  paintEndpoints(board, palette);
  paintStairs(board, replay.passages, palette);
  if (!isMaking) paintItems(board, palette);
  if (replay.head >= 0 && replay.position < replay.maze.ends[PHASE.path]) paintHead(board, replay.head, palette);
}

/**
 * @param {Replay} replay
 * @param {Palette} palette
 * @returns {(cell: number) => string}
 */
function makingColours(replay, palette) {
  const { floors, stamps, groups, waiting, position, maze } = replay;
  const wake = Math.max(10, Math.min(maze.ends[PHASE.carving], 4 * floors.length) * WAKE_SHARE);
  const home = replay.pieceOf(maze.entry);
  const { hasRegions } = surveyOf(maze);
  return (cell) => {
    if (groups[cell] > 0) return palette.sets[groups[cell] - 1];
    if (waiting[cell]) return palette.frontier;
    const isRock = floors[cell] === FLOOR.rock;
    const piece = hasRegions && !isRock ? replay.pieceOf(cell) : home;
    if (piece !== home) return palette.sets[(Math.imul(piece, 0x9e3779b1) >>> 16) % palette.sets.length];
    const faded = Math.floor((position - stamps[cell]) / wake * palette.wake.length);
    if (isRock) return faded < palette.wake.length * 0.8 ? palette.wake[faded] : palette.rock;
    return palette.wake[faded] ?? palette.background;
  };
}

/**
 * @param {Replay} replay
 * @param {Looks} looks
 * @returns {(cell: number) => string}
 */
function solvingColours({ maze, floors, position }, { palette, hasHeat }) {
  const isOver = position === maze.ends[PHASE.path];
  if (isOver && hasHeat) {
    const distances = distancesFrom(maze, [maze.entry]);
    const scale = palette.shades.length / (distances.reduce((a, b) => Math.max(a, b)) + 1);
    return (cell) => palette.shades[Math.floor(distances[cell] * scale)] ?? palette.background;
  }
  const colours = isOver ? {} : { [FLOOR.visited]: palette.search, [FLOOR.discarded]: palette.discarded };
  return (cell) => colours[floors[cell]] ?? bareColour(maze, cell, palette);
}
