// Paints the parts of a maze on a board.

import { FLOOR } from "./replay.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./replay.js").Replay} Replay
 */

/** In device pixels. A smaller cell has no room for a dot. */
const SMALLEST_DOTTED_CELL = 8;

/**
 * The floors and the walls.
 * @param {Board} board
 * @param {Replay} replay
 * @param {Palette} palette
 * @param {(cell: number) => string} colourOf
 */
export function paintGround(board, replay, palette, colourOf) {
  const { pen, maze, sight: { columns: [first, end], rows } } = board;
  const dots = new Path2D();
  for (let y = rows[0]; y < rows[1]; y++) {
    let [from, colour] = [first, ""];
    for (let x = first; x <= end; x++) {
      const cell = y * maze.width + x;
      const next = x === end ? "" : replay.floors[cell] === FLOOR.solid ? palette.mask : colourOf(cell);
      if (next === palette.rock && board.cell >= SMALLEST_DOTTED_CELL) addDisc(dots, board.middle(cell), board.wall * 0.4);
      if (next === colour) continue;
      const [left, top] = board.pixel(from, y).map(Math.floor);
      const [right, bottom] = board.pixel(x, y + 1).map(Math.floor);
      pen.fillStyle = colour;
      pen.fillRect(left, top, right - left, bottom - top);
      [from, colour] = [x, next];
    }
  }
  pen.fillStyle = palette.dot;
  pen.fill(dots);
  paintWalls(board, replay, palette);
}

/**
 * A wall shows once a cell beside it is carved, so the maze grows out of bare rock.
 * @param {Board} board
 * @param {Replay} replay
 * @param {Palette} palette
 */
function paintWalls(board, { floors, passages }, palette) {
  const { pen, maze: { width, height, gaps }, sight: { columns, rows } } = board;
  const openings = new Set(gaps.map(([cell, side]) => cell * 4 + side));
  /** @type {(before: number, after: number, side: number, line: number, last: number) => boolean} */
  const stands = (before, after, side, line, last) => {
    if (line === 0 || line === last) return !openings.has(line ? before * 4 + side : after * 4 + (side ^ 2));
    return !(passages[before] >> side & 1) && Math.max(floors[before], floors[after]) >= FLOOR.carved;
  };
  pen.beginPath();
  for (let y = rows[0]; y <= rows[1]; y++) {
    addRuns(pen, columns, (x) => stands((y - 1) * width + x, y * width + x, 2, y, height), (x) => board.pixel(x, y));
  }
  for (let x = columns[0]; x <= columns[1]; x++) {
    addRuns(pen, rows, (y) => stands(y * width + x - 1, y * width + x, 1, x, width), (y) => board.pixel(x, y));
  }
  pen.strokeStyle = palette.wall;
  pen.lineWidth = board.wall;
  pen.stroke();
}

/**
 * @param {CanvasPath} path
 * @param {[number, number]} range
 * @param {(at: number) => boolean} stands
 * @param {(at: number) => [number, number]} pixel
 */
function addRuns(path, [first, end], stands, pixel) {
  let isDrawing = false;
  for (let at = first; at <= end; at++) {
    if (isDrawing === (at < end && stands(at))) continue;
    isDrawing = !isDrawing;
    path[isDrawing ? "moveTo" : "lineTo"](...pixel(at));
  }
}

/**
 * @param {CanvasPath} path
 * @param {[number, number]} centre
 * @param {number} radius
 */
export function addDisc(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * A line through cells, with round bends.
 * @param {Board} board
 * @param {number[]} cells
 * @param {string} colour
 */
export function paintRoute(board, cells, colour) {
  const { pen } = board;
  const points = cells.map((cell) => board.middle(cell));
  pen.beginPath();
  points.forEach((point, at) => {
    const next = points[at + 1];
    if (at > 0 && next) pen.arcTo(...point, ...next, board.cell * 0.35);
    else pen.lineTo(...point);
  });
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1, board.cell * 0.27);
  pen.stroke();
}

/**
 * The entry is a disc and an exit a diamond, as in every picture of mazehost.
 * @param {Board} board
 * @param {Palette} palette
 */
export function paintEndpoints(board, palette) {
  const { pen, maze } = board;
  const radius = Math.max(2, board.cell * 0.3);
  pen.beginPath();
  addDisc(pen, board.middle(maze.entry), radius);
  pen.fillStyle = palette.entry;
  pen.fill();
  pen.beginPath();
  for (const [x, y] of maze.exits.map((exit) => board.middle(exit))) {
    const reach = radius * 1.25;
    pen.moveTo(x, y - reach);
    pen.lineTo(x + reach, y);
    pen.lineTo(x, y + reach);
    pen.lineTo(x - reach, y);
  }
  pen.fillStyle = palette.exit;
  pen.fill();
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Palette} palette
 */
export function paintHead(board, cell, palette) {
  const { pen } = board;
  pen.fillStyle = palette.head;
  for (const [size, alpha] of [[0.75, 0.2], [0.33, 1]]) {
    pen.beginPath();
    addDisc(pen, board.middle(cell), Math.max(board.cell, 8) * size);
    pen.globalAlpha = alpha;
    pen.fill();
  }
}
