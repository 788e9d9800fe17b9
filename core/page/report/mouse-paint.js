// Paints a mouse, and the lines that it has run along.

import { addDisc } from "../marks.js";

/**
 * @typedef {import("../board.js").Board} Board
 * @typedef {import("../grid.js").Xy} Xy
 */

/** Its nose points up, and it is two units long. */
const MOUSE_BODY = "M0-1L.62.1C.8.6.45 1 0 1S-.8.6-.62.1Z";
/** In CSS pixels. It keeps this length in a maze whose cells are smaller. */
const SMALLEST_MOUSE = 14;

/**
 * @param {Board} board
 * @param {Xy} place
 * @param {number} heading In eighths of a turn, clockwise from north.
 * @param {import("../colour.js").Palette} palette
 */
export function paintMouse(board, place, heading, palette) {
  const { pen } = board;
  const scale = Math.max(board.cell * 0.8, SMALLEST_MOUSE * devicePixelRatio) / 2;
  const body = new Path2D(MOUSE_BODY);
  const eyes = new Path2D();
  for (const across of [-0.2, 0.2]) addDisc(eyes, [across, -0.2], 0.11);
  pen.save();
  pen.translate(...board.pixel(...place));
  pen.rotate(heading * Math.PI / 4);
  pen.scale(scale, scale);
  pen.strokeStyle = palette.background;
  pen.lineWidth = 0.3;
  pen.stroke(body);
  pen.fillStyle = palette.head;
  pen.fill(body);
  pen.fillStyle = palette.background;
  pen.fill(eyes);
  pen.restore();
}

/**
 * @param {Board} board
 * @param {[from: Xy, to: Xy][]} moves
 * @param {string} colour
 * @param {number} thickness As a share of a cell.
 */
export function paintMoves(board, moves, colour, thickness) {
  const { pen } = board;
  pen.beginPath();
  for (const [from, to] of moves) {
    pen.moveTo(...board.pixel(...from));
    pen.lineTo(...board.pixel(...to));
  }
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1, board.cell * thickness);
  pen.stroke();
}
