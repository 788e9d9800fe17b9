// Paints the marks of what went wrong.

import { addDisc } from "../marks.js";

/**
 * @typedef {import("../board.js").Board} Board
 * @typedef {import("../colour.js").Palette} Palette
 * @typedef {import("../grid.js").Xy} Xy
 */

/** In CSS pixels. The marks keep this size in a maze whose cells are smaller. */
const SMALLEST_ALARM = 20;
/** In the size of a mark: the radius of the ring, and the reach of a cross from its middle. */
const RING_RADIUS = 0.72;
const CROSS_REACH = 0.19;

/** @param {Board} board */
function alarmSize(board) {
  return Math.max(board.mark, SMALLEST_ALARM * devicePixelRatio);
}

/**
 * Strokes the pen's path over a rim of the ground's colour, which sets it off from whatever it lies on.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {string} colour
 * @param {Palette} palette
 */
function strokeWithRim(pen, width, colour, palette) {
  pen.strokeStyle = palette.background;
  pen.lineWidth = width * 1.8;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * @param {Board} board
 * @param {Xy[]} places
 * @param {Palette} palette
 */
export function paintCrosses(board, places, palette) {
  const { pen } = board;
  const reach = alarmSize(board) * CROSS_REACH;
  pen.beginPath();
  for (const [x, y] of places.map((place) => board.pixel(...place))) {
    for (const rise of [reach, -reach]) {
      pen.moveTo(x - reach, y - rise);
      pen.lineTo(x + reach, y + rise);
    }
  }
  strokeWithRim(pen, reach * 0.6, palette.kept, palette);
}

/**
 * A ring round the last good cell, and a dashed line from there to a cross on what stopped the path.
 * @param {Board} board
 * @param {import("./blunder.js").Blunder} blunder
 * @param {Palette} palette
 */
export function paintBlunder(board, { from, at }, palette) {
  const { pen } = board;
  const size = alarmSize(board);
  pen.beginPath();
  addDisc(pen, board.pixel(...from), size * RING_RADIUS);
  strokeWithRim(pen, size * 0.08, palette.kept, palette);
  pen.beginPath();
  pen.moveTo(...board.pixel(...from));
  pen.lineTo(...board.pixel(...at));
  pen.setLineDash([size * 0.12, size * 0.2]);
  strokeWithRim(pen, size * 0.1, palette.kept, palette);
  pen.setLineDash([]);
  paintCrosses(board, [at], palette);
}
