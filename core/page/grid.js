// Cells and their sides: north 0, east 1, south 2, west 3.

/** @typedef {import("./data.js").Maze} Maze */

export const SIDES = [0, 1, 2, 3];
export const DX = [0, 1, 0, -1];
export const DY = [-1, 0, 1, 0];

/**
 * @param {{ width: number }} maze
 * @param {number} cell
 * @param {number} side
 */
export function neighbour({ width }, cell, side) {
  return cell + DX[side] + DY[side] * width;
}

/**
 * @param {{ width: number }} maze
 * @param {number} cell
 */
export function placeOf({ width }, cell) {
  return { x: cell % width, y: Math.floor(cell / width) };
}

/**
 * @param {Maze} maze
 * @param {number} cell
 */
export function waysOut(maze, cell) {
  return SIDES.filter((side) => maze.passages[cell] >> side & 1);
}

/**
 * The moves from the nearest of `starts` to each cell, or -1.
 * @param {Maze} maze
 * @param {number[]} starts
 */
export function distancesFrom(maze, starts) {
  const distances = new Int32Array(maze.passages.length).fill(-1);
  const queue = [...starts];
  for (const start of starts) distances[start] = 0;
  for (const cell of queue) {
    for (const next of waysOut(maze, cell).map((side) => neighbour(maze, cell, side))) {
      if (distances[next] < 0) {
        distances[next] = distances[cell] + 1;
        queue.push(next);
      }
    }
  }
  return distances;
}
