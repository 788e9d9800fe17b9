// Paints the floors and the walls of a maze on a board.

import { solidColour } from "./colour.js";
import { paintCorridors } from "./corridors.js";
import { addDisc, paintLabels } from "./marks.js";
import { FLOOR } from "./replay.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./grid.js").Edge} Edge
 * @typedef {import("./replay.js").Ground} Ground
 */

/** In device pixels. A smaller cell has no room for a dot, or for an outline that the eye could tell. */
const [SMALLEST_DOTTED_CELL, SMALLEST_OUTLINED_CELL] = [8, 4];
/** A canvas is slow to draw one path of very many parts. */
const MOST_PARTS = 256;

/**
 * The floors and the walls.
 * @param {Board} board
 * @param {Ground} ground
 * @param {Palette} palette
 * @param {(cell: number) => string} colourOf
 */
export function paintGround(board, ground, palette, colourOf) {
  const { pen, maze: { grid, outside } } = board;
  const { floors } = ground;
  const isInset = grid.corridor < 1;
  const dots = new Path2D();
  (grid.isBoxed ? paintBoxes : paintOutlines)(board, (cell) => {
    if (outside[cell]) return palette.background;
    if (floors[cell] === FLOOR.solid) return solidColour(board.maze, palette);
    if (isInset && floors[cell] >= FLOOR.carved) return palette.verge;
    const colour = colourOf(cell);
    if (colour === palette.rock && board.cell >= SMALLEST_DOTTED_CELL) addDisc(dots, board.middle(cell), board.wall * 0.4);
    return colour;
  });
  pen.fillStyle = palette.dot;
  pen.fill(dots);
  if (isInset) paintCorridors(board, ground, palette, colourOf);
  else paintWalls(board, ground, palette);
  paintLabels(board, palette);
}

/**
 * Fills each run of squares of one colour at once.
 * @param {Board} board
 * @param {(cell: number) => string} colourOf
 */
function paintBoxes(board, colourOf) {
  const { pen, sight, maze: { grid: { xs } } } = board;
  let first = 0;
  let last = -1;
  let colour = "";
  const fillRun = () => {
    const [left, top] = board.corner(first, [-0.5, -0.5]).map(Math.floor);
    const [right, bottom] = board.corner(last, [0.5, 0.5]).map(Math.floor);
    pen.fillStyle = colour;
    pen.fillRect(left, top, right - left, bottom - top);
  };
  for (let at = 0; at < sight.length; at++) {
    const cell = sight[at];
    const next = colourOf(cell);
    if (next !== colour || cell !== last + 1 || xs[cell] !== xs[last] + 1) {
      if (colour) fillRun();
      [first, colour] = [cell, next];
    }
    last = cell;
  }
  if (colour) fillRun();
}

/**
 * @param {Board} board
 * @param {(cell: number) => string} colourOf
 */
function paintOutlines(board, colourOf) {
  const { pen, cell: size, maze: { grid: { outlines } } } = board;
  // Each laps over its neighbours by half a pixel, or a seam would show between them.
  const scale = size + 1.2;
  for (const cell of board.sight) {
    const [x, y] = board.middle(cell);
    pen.fillStyle = colourOf(cell);
    if (size < SMALLEST_OUTLINED_CELL) {
      pen.fillRect(x - size * 0.75, y - size * 0.75, size * 1.5, size * 1.5);
      continue;
    }
    pen.beginPath();
    const { from } = outlines[cell][0];
    pen.moveTo(x + from[0] * scale, y + from[1] * scale);
    for (const edge of outlines[cell]) addEdge(pen, edge, x, y, scale);
    pen.fill();
  }
}

/**
 * Goes on to the end of an edge of the cell whose centre is at the pixel `x`, `y`.
 * @param {CanvasPath} path
 * @param {Edge} edge
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function addEdge(path, { to, arc }, x, y, scale) {
  if (arc) path.arc(x + arc.centre[0] * scale, y + arc.centre[1] * scale, arc.radius * scale, arc.start, arc.end, arc.end < arc.start);
  else path.lineTo(x + to[0] * scale, y + to[1] * scale);
}

/**
 * A wall shows once a cell beside it is carved, so the maze grows out of bare rock. A tile map has only its border.
 * @param {Board} board
 * @param {Ground} ground
 * @param {Palette} palette
 */
function paintWalls(board, { floors, passages }, palette) {
  const { pen, sight, maze: { gaps, doors, outside, isTileMap, grid: { outlines, isBoxed } } } = board;
  /** The sides that are open, or whose wall has been drawn. */
  const done = passages.slice();
  for (const [cell, side] of [...gaps, ...doors]) done[cell] |= 1 << side;
  /** @type {(cell: number, edge: Edge) => boolean} Of the two cells at a wall, the first draws it, or the one inside. */
  const isDue = (cell, { side, step }) => {
    if (outside[cell] || done[cell] >> side & 1) return false;
    if (step === 0 || outside[cell + step] > 0) return true;
    return !isTileMap && step > 0 && Math.max(floors[cell], floors[cell + step]) >= FLOOR.carved;
  };
  pen.strokeStyle = palette.wall;
  pen.lineWidth = board.wall;
  pen.beginPath();
  let parts = 0;
  for (const cell of sight) {
    const edges = outlines[cell];
    for (let at = 0; at < edges.length; at++) {
      const edge = edges[at];
      if (!isDue(cell, edge)) continue;
      if (isBoxed) {
        // The wall runs straight on, by the edge beside it that leads to later cells.
        const isForward = edges[(at + 1) % 4].step > 0;
        const onward = (at + (isForward ? 1 : 3)) % 4;
        let last = cell;
        for (let step; (step = outlines[last][onward].step) > 0 && isDue(last + step, outlines[last + step][at]);) {
          done[(last += step)] |= 1 << edge.side;
        }
        pen.moveTo(...board.corner(isForward ? cell : last, edge.from));
        pen.lineTo(...board.corner(isForward ? last : cell, edge.to));
      } else {
        pen.moveTo(...board.corner(cell, edge.from));
        addEdge(pen, edge, ...board.middle(cell), board.cell);
      }
      if (++parts % MOST_PARTS === 0) {
        pen.stroke();
        pen.beginPath();
      }
    }
  }
  pen.stroke();
}
