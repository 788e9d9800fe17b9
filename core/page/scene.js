// The picture of a replay: which colour each cell has at each moment, and why.

import { paintHints } from "./hints.js";
import { paintEndpoints, paintHead, paintRoute, paintStairs } from "./marks.js";
import { paintGround } from "./paint.js";
import { ACT, FLOOR, Replay } from "./replay.js";
import { distancesFrom } from "./ways.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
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
  const isMaking = replay.position < replay.maze.ends[1];
  paintGround(board, replay, palette, isMaking ? makingColours(replay, palette) : solvingColours(replay, looks));
  if (replay.position < replay.maze.ends[0]) paintHints(board, replay, palette);
  paintRoute(board, replay.path, palette.path);
  paintEndpoints(board, palette);
  paintStairs(board, replay.passages, palette);
  if (replay.head >= 0 && replay.position < replay.maze.ends[3]) paintHead(board, replay.head, palette);
}

/**
 * @param {Replay} replay
 * @param {Palette} palette
 * @returns {(cell: number) => string}
 */
function makingColours(replay, palette) {
  const { floors, stamps, position, maze } = replay;
  const wake = Math.max(10, Math.min(maze.ends[0], 4 * floors.length) * WAKE_SHARE);
  const home = replay.pieceOf(maze.entry);
  return (cell) => {
    if (floors[cell] === FLOOR.frontier) return palette.frontier;
    const isRock = floors[cell] === FLOOR.rock;
    const piece = replay.pieceOf(cell);
    if (!isRock && piece !== home) return palette.sets[(Math.imul(piece, 0x9e3779b1) >>> 16) % palette.sets.length];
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
  const isOver = position === maze.ends[3];
  if (isOver && hasHeat) {
    const distances = distancesFrom(maze, [maze.entry]);
    const scale = palette.shades.length / (distances.reduce((a, b) => Math.max(a, b)) + 1);
    return (cell) => palette.shades[Math.floor(distances[cell] * scale)] ?? palette.background;
  }
  const colours = isOver ? {} : { [FLOOR.visited]: palette.search, [FLOOR.discarded]: palette.discarded };
  return (cell) => colours[floors[cell]] ?? palette.background;
}

/**
 * The meaning of each colour that these mazes will show, and a CSS background for it.
 * @param {import("./data.js").Maze[]} mazes
 * @param {Palette} palette
 * @param {boolean} isPlayed
 */
export function legendOf(mazes, palette, isPlayed) {
  const has = (/** @type {number} */ act) => !isPlayed && mazes.some(({ acts }) => acts.includes(act));
  const withSolid = mazes.find((maze) => new Replay(maze).floors.some((floor, cell) => floor === FLOOR.solid && !maze.outside[cell]));
  /** @type {[unknown, string, string][]} */
  const rows = [
    [!isPlayed && mazes.length > 0, "At work", palette.head],
    [has(ACT.queue), "Frontier", palette.frontier],
    [has(ACT.trail), has(ACT.advance) ? "Stack" : "Trail", palette.trail],
    [has(ACT.erase), "Erased loop", palette.kept],
    [has(ACT.reject), "Wall that is kept", palette.kept],
    [has(ACT.scan), "Scan", palette.scan],
    [has(ACT.carve), "Separate regions", `conic-gradient(${palette.sets.join()})`],
    [mazes.length > 0, isPlayed ? "Your trail" : "Searched", palette.search],
    [has(ACT.walk), "Path", palette.path],
    [true, "Entry", palette.entry],
    [true, "Exit", palette.exit],
    [withSolid, withSolid?.solid ?? "", palette.mask],
  ];
  return rows.filter(([isShown]) => isShown).map(([, meaning, swatch]) => ({ meaning, swatch }));
}
