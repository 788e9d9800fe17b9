// Paints a shortest path, so thinly that a program's own path shows on both sides of it.

import { paintRoute } from "../marks.js";

/** As a share of a cell. */
const SHORTEST_THICKNESS = 0.075;

/**
 * @param {import("../board.js").Board} board
 * @param {import("./contest.js").Course} course
 * @param {import("../colour.js").Palette} palette
 */
export function paintShortestPath(board, { shortestPath }, palette) {
  paintRoute(board, shortestPath, palette.background, SHORTEST_THICKNESS * 1.6);
  paintRoute(board, shortestPath, palette.entry, SHORTEST_THICKNESS);
}
