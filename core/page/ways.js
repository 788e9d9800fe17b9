// Which cells of a maze are linked, and the ways from one to another.

import { edgeAt, placeOf } from "./grid.js";

/**
 * @typedef {import("./data.js").Plan} Plan
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {import("./grid.js").Xy} Xy
 * @typedef {{ place: Xy, by?: "tunnel" | "stairs" }} Stop A place on a way, and how it is reached if not in the open.
 */

export const SIDES = [0, 1, 2, 3, 4, 5, 6, 7];

/** In corridors. A door that is nearer than this to the line between two centres needs no bend. */
const STRAIGHT_ENOUGH = 0.02;

/**
 * The cell beyond each side of each cell, or -1.
 * @param {Grid} grid
 * @param {number[][]} farLinks Tunnels and stairs: a cell, its side and the cell beyond.
 */
export function linksOf({ outlines }, farLinks) {
  const links = new Int32Array(outlines.length * 8).fill(-1);
  outlines.forEach((edges, cell) => {
    for (const { side, step } of edges) if (step) links[cell * 8 + side] = cell + step;
  });
  for (const [cell, side, beyond] of farLinks) {
    const bridge = links[cell * 8 + side];
    if (bridge >= 0) links[bridge * 8 + side] = links[bridge * 8 + (side ^ 2)] = -1;
    links[cell * 8 + side] = beyond;
    links[beyond * 8 + (side ^ 2)] = cell;
  }
  return links;
}

/**
 * @param {{ links: Int32Array }} maze
 * @param {number} cell
 * @param {number} side
 */
export function neighbour({ links }, cell, side) {
  return links[cell * 8 + side];
}

/**
 * The side of `cell` that leads to `other`, if they are neighbours.
 * @param {Plan} maze
 * @param {number} cell
 * @param {number} other
 */
export function sideTowards(maze, cell, other) {
  return SIDES.find((side) => neighbour(maze, cell, side) === other);
}

/**
 * @param {{ passages: Uint8Array }} maze
 * @param {number} cell
 */
export function waysOut(maze, cell) {
  return SIDES.filter((side) => maze.passages[cell] >> side & 1);
}

/**
 * The places on the way out of `cell` by `side`. The last is the centre of the cell beyond.
 * @param {Plan} maze
 * @param {number} cell
 * @param {number} side
 * @returns {Stop[]}
 */
export function stopsBeyond(maze, cell, side) {
  const { grid } = maze;
  const edge = edgeAt(grid, cell, side);
  const beyond = neighbour(maze, cell, side);
  const place = placeOf(grid, beyond);
  if (!edge) return [{ place, by: "stairs" }];
  const [door, [x, y]] = [placeOf(grid, cell, edge.door), edge.door];
  if (cell + edge.step !== beyond) {
    return [{ place: door }, { place: [place[0] - x, place[1] - y], by: "tunnel" }, { place }];
  }
  const bend = Math.abs(x * (place[1] - door[1]) - y * (place[0] - door[0]));
  return bend < STRAIGHT_ENOUGH ? [{ place }] : [{ place: door }, { place }];
}

/**
 * The moves from the nearest of `starts` to each cell, or -1.
 * @param {Plan} maze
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
