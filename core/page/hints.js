// Paints the work that leaves no mark on a maze: trails, scans, erased loops and walls that were kept.

import { PHASE } from "./data.js";
import { edgeAt } from "./grid.js";
import { addDisc } from "./marks.js";
import { ACT, OFF_TRAIL } from "./replay.js";
import { neighbour, sideTowards, stopsBeyond } from "./ways.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./replay.js").Replay} Replay
 */

/** A hint fades over this share of the carving, but within these limits of beats. */
const [FADING_SHARE, FEWEST_FADING, MOST_FADING] = [1 / 30, 16, 600];

/**
 * @param {Board} board
 * @param {Replay} replay
 * @param {Palette} palette
 */
export function paintHints(board, replay, palette) {
  const { pen } = board;
  const { maze: { acts, cells, sides, ends }, position } = replay;
  const fading = Math.round(Math.min(MOST_FADING, Math.max(FEWEST_FADING, ends[PHASE.carving] * FADING_SHARE)));
  for (let beat = Math.max(0, position - fading); beat < position; beat++) {
    const act = acts[beat];
    const cell = cells[beat];
    pen.globalAlpha = Math.min(1, 2 - 2 * (position - beat) / fading);
    if (act === ACT.reject) paintKeptWall(board, cell, sides[beat], palette.kept);
    if (act === ACT.scan) paintDisc(board, cell, 0.36, palette.scan);
  }
  pen.globalAlpha = 1;
  paintTrail(board, replay, palette.trail);
  paintLoop(board, replay, palette.kept);
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} size
 * @param {string} colour
 */
function paintDisc(board, cell, size, colour) {
  board.pen.beginPath();
  addDisc(board.pen, board.middle(cell), Math.max(1, board.mark * size));
  board.pen.fillStyle = colour;
  board.pen.fill();
}

/**
 * A cross on the wall, or in the cell if the link is stairs.
 * @param {Board} board
 * @param {number} cell
 * @param {number} side
 * @param {string} colour
 */
function paintKeptWall(board, cell, side, colour) {
  const { pen } = board;
  const [x, y] = board.corner(cell, edgeAt(board.maze.grid, cell, side)?.door ?? [0, 0]);
  const reach = Math.max(1.5, board.mark * 0.24);
  pen.beginPath();
  for (const slant of [-reach, reach]) {
    pen.moveTo(x - reach, y - slant);
    pen.lineTo(x + reach, y + slant);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1, board.wall * 1.1);
  pen.stroke();
}

/**
 * A line back from each cell on the trail to the one before it.
 * @param {Board} board
 * @param {Replay} replay
 * @param {string} colour
 */
function paintTrail(board, { trail, position, maze }, colour) {
  const { acts, cells, sides } = maze;
  for (const cell of board.sight) {
    const before = trail[cell];
    if (before === OFF_TRAIL) continue;
    const isLinked = before >= 0 && trail[before] !== OFF_TRAIL;
    paintLink(board, cell, isLinked ? before : cell, colour);
  }
  // While the trail is carved from its start, its last step is shown to lead into the maze.
  if (acts[position - 1] !== ACT.follow || acts[position] !== ACT.follow) return;
  let last = position;
  while (acts[last + 1] === ACT.follow) last++;
  paintLink(board, cells[last], neighbour(maze, cells[last], sides[last]), colour);
}

/**
 * The one loop that is being erased: a ring at first, and then a line that leaves dots behind as it shrinks.
 * @param {Board} board
 * @param {Replay} replay
 * @param {string} colour
 */
function paintLoop(board, { loop, trail, position, maze }, colour) {
  loop.forEach((cell, at) => {
    if (trail[cell] === OFF_TRAIL) paintDisc(board, cell, 0.16, colour);
    else if (at + 1 < loop.length) paintLink(board, cell, loop[at + 1], colour);
  });
  if (maze.acts[position - 1] === ACT.close) paintLink(board, loop[0], loop[loop.length - 1], colour);
}

/**
 * A piece of trail from `cell` to `other`, or a dot if the two are no neighbours.
 * @param {Board} board
 * @param {number} cell
 * @param {number} other
 * @param {string} colour
 */
function paintLink(board, cell, other, colour) {
  const { pen, maze } = board;
  const side = sideTowards(maze, cell, other);
  pen.beginPath();
  pen.moveTo(...board.middle(cell));
  pen.lineTo(...board.middle(cell));
  for (const { place, by } of side === undefined ? [] : stopsBeyond(maze, cell, side)) {
    if (by) pen.moveTo(...board.pixel(...place));
    else pen.lineTo(...board.pixel(...place));
  }
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1, board.mark * 0.24);
  pen.stroke();
}
