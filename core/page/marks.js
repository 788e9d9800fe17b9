// Paints what lies on the floors: routes, stairs, endpoints and the head.

import { edgeAt, placeOf } from "./grid.js";
import { sideTowards, stopsBeyond } from "./ways.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./ways.js").Stop} Stop
 */

/** In cells: how far before a bend a route starts to turn. */
const BEND = 0.38;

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
 * The middle of the door of a cell, if it has one.
 * @param {import("./data.js").Plan} maze
 * @param {number} cell
 * @returns {Stop[]}
 */
function threshold({ doors, grid }, cell) {
  const edges = doors.flatMap(([at, side]) => (at === cell && edgeAt(grid, cell, side)) || []);
  return edges.slice(0, 1).map((edge) => ({ place: placeOf(grid, cell, edges.length > 1 ? edge.to : edge.door) }));
}

/**
 * @param {Stop} one
 * @param {Stop} other
 */
function isSamePlace({ place: [x, y] }, { place: [otherX, otherY] }) {
  // The cells on the two sides of a door may differ a little on where it is.
  return Math.hypot(otherX - x, otherY - y) < 0.01;
}

/**
 * A line through cells, with round bends. It breaks off under a bridge and on stairs, and may turn back.
 * @param {Board} board
 * @param {number[]} cells
 * @param {string} colour
 * @param {number} [thickness] As a share of a cell.
 */
export function paintRoute(board, cells, colour, thickness = 0.27) {
  const { pen, maze } = board;
  /** @type {Stop[]} */
  const stops = cells.flatMap((cell, at) => {
    const side = at > 0 ? sideTowards(maze, cells[at - 1], cell) : undefined;
    return side === undefined ? [{ place: placeOf(maze.grid, cell) }] : stopsBeyond(maze, cells[at - 1], side);
  });
  if (cells.length > 1 && cells[0] === maze.entry) stops.unshift(...threshold(maze, cells[0]));
  if (cells.length > 1 && maze.exits.includes(cells[cells.length - 1])) stops.push(...threshold(maze, cells[cells.length - 1]));
  /** @type {(from: Stop, to: Stop) => [number, number]} */
  const towards = ({ place: [x, y] }, { place: [farX, farY] }) => {
    const share = Math.min(0.5, BEND / Math.hypot(farX - x, farY - y));
    return board.pixel(x + (farX - x) * share, y + (farY - y) * share);
  };
  pen.beginPath();
  stops.forEach((stop, at) => {
    const point = board.pixel(...stop.place);
    const next = stops[at + 1];
    if (at === 0 || stop.by) {
      pen.moveTo(...point);
    } else if (!next || next.by || isSamePlace(next, stops[at - 1])) {
      pen.lineTo(...point);
    } else {
      pen.lineTo(...towards(stop, stops[at - 1]));
      pen.quadraticCurveTo(...point, ...towards(stop, next));
    }
  });
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1, board.mark * thickness);
  pen.stroke();
}

/**
 * Open stairs are a triangle that points up on the lower floor, and one that points down on the upper.
 * @param {Board} board
 * @param {Uint8Array} passages
 * @param {Palette} palette
 */
export function paintStairs(board, passages, palette) {
  const { pen, maze } = board;
  const reach = Math.max(2, board.mark * 0.3);
  pen.beginPath();
  for (const [lower, side, upper] of maze.stairs) {
    if (!(passages[lower] >> side & 1)) continue;
    for (const [cell, tip] of [[lower, -reach], [upper, reach]]) {
      const [x, y] = board.middle(cell);
      pen.moveTo(x, y + tip);
      pen.lineTo(x + reach, y - tip * 0.8);
      pen.lineTo(x - reach, y - tip * 0.8);
      pen.closePath();
    }
  }
  pen.strokeStyle = palette.background;
  pen.lineWidth = board.wall / 2;
  pen.stroke();
  pen.fillStyle = palette.lettering;
  pen.fill();
}

/**
 * @param {Board} board
 * @param {Palette} palette
 */
export function paintLabels(board, palette) {
  const { pen, headroom, maze: { grid: { labels, extent } } } = board;
  pen.font = `600 ${headroom * board.cell * 0.55}px Inter, system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = palette.lettering;
  for (const [text, x] of labels) pen.fillText(text, ...board.pixel(x, -headroom * 0.4), board.cell * extent[0] / labels.length * 0.9);
}

/**
 * The entry is a disc and an exit a diamond, as in every picture of mazehost.
 * @param {Board} board
 * @param {Palette} palette
 */
export function paintEndpoints(board, palette) {
  const { pen, maze } = board;
  const radius = Math.max(2, board.mark * 0.3);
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
    addDisc(pen, board.middle(cell), Math.max(board.mark, 8) * size);
    pen.globalAlpha = alpha;
    pen.fill();
  }
}

/**
 * If no exit is in sight, an arrow at the edge points from `place` towards one.
 * @param {Board} board
 * @param {import("./grid.js").Xy} place
 * @param {Palette} palette
 */
export function paintExitPointer(board, place, palette) {
  const { pen, canvas } = board;
  const exits = board.maze.exits.map((exit) => board.middle(exit));
  const isInSight = exits.some(([x, y]) => x > 0 && y > 0 && x < canvas.width && y < canvas.height);
  canvas.dataset.exit = isInSight ? "in sight" : "pointed at";
  if (isInSight) return;
  const size = 17 * devicePixelRatio;
  const from = board.pixel(...place);
  const way = from.map((start, axis) => exits[0][axis] - start);
  const room = [canvas.width, canvas.height].map((far, axis) => ((way[axis] > 0 ? far - 1.3 * size : 1.3 * size) - from[axis]) / way[axis]);
  const share = Math.max(0, Math.min(...room.filter((part, axis) => way[axis] !== 0 && part > 0), 1));
  pen.save();
  pen.translate(from[0] + way[0] * share, from[1] + way[1] * share);
  pen.rotate(Math.atan2(way[1], way[0]));
  pen.scale(size, size);
  pen.beginPath();
  addDisc(pen, [0, 0], 1);
  pen.fillStyle = palette.exit;
  pen.fill();
  pen.strokeStyle = palette.background;
  pen.lineWidth = 0.2;
  pen.stroke();
  pen.stroke(new Path2D("M-.5 0H.5M.1 -.4L.5 0L.1 .4"));
  pen.restore();
}
