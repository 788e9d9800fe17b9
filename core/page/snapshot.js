// A PNG of a finished maze, for a page that has no engine to write one.

import { Board } from "./board.js";
import { element } from "./dom.js";
import { Replay } from "./replay.js";
import { paintScene } from "./scene.js";

/** In pixels. */
const [SAVED_CELL, SAVED_SIDE] = [35, 4096];

/**
 * @param {import("./data.js").Maze} maze
 * @param {import("./supplier.js").SavedLooks} looks
 * @returns {Promise<Blob>}
 */
export function snapshot(maze, looks) {
  const board = new Board(element("canvas"), maze);
  const replay = new Replay(maze).seek(Infinity);
  const [width, height] = [maze.grid.extent[0] + 2 * board.headroom + 1, maze.grid.extent[1] + board.headroom + 1];
  const cell = Math.min(SAVED_CELL, SAVED_SIDE / Math.max(width, height));
  if (!looks.isSolved) replay.path = [];
  board.fit(Math.ceil(cell * width), Math.ceil(cell * height));
  board.pen.fillStyle = looks.palette.background;
  board.pen.fillRect(0, 0, board.canvas.width, board.canvas.height);
  paintScene(board, replay, looks);
  return new Promise((done, fail) => board.canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("the picture is too large")))));
}
