// Taking a maze away: as a file, as a picture, or as the command that makes it.

import { Board } from "./board.js";
import { inflateText } from "./data.js";
import { byId, element, notify } from "./dom.js";
import { Replay } from "./replay.js";
import { paintScene } from "./scene.js";

/** @typedef {import("./data.js").Maze} Maze */

/** In pixels. */
const [SAVED_CELL, SAVED_SIDE] = [35, 4096];

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * As hex, or as JSON if hex can't hold its grid.
 * @param {Maze} maze
 */
export async function saveFile({ hex, json = "" }) {
  const [type, name] = hex ? ["text/plain", "maze.txt"] : ["application/json", "maze.json"];
  download(new Blob([await inflateText(hex ?? json)], { type }), name);
}

/**
 * The finished maze, with its path if `isSolved`.
 * @param {Maze} maze
 * @param {import("./scene.js").Looks} looks
 * @param {boolean} isSolved
 */
export function savePicture(maze, looks, isSolved) {
  const board = new Board(element("canvas"), maze);
  const replay = new Replay(maze).seek(Infinity);
  const [width, height] = [maze.grid.extent[0] + 2 * board.headroom + 1, maze.grid.extent[1] + board.headroom + 1];
  const cell = Math.min(SAVED_CELL, SAVED_SIDE / Math.max(width, height));
  if (!isSolved) replay.path = [];
  board.fit(Math.ceil(cell * width), Math.ceil(cell * height));
  board.pen.fillStyle = looks.palette.background;
  board.pen.fillRect(0, 0, board.canvas.width, board.canvas.height);
  paintScene(board, replay, looks);
  board.canvas.toBlob((blob) => blob && download(blob, "maze.png"));
}

/** @param {Maze} maze */
export async function copyCommand(maze) {
  try {
    await navigator.clipboard.writeText(maze.command);
    notify("Command copied");
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(byId("command"));
    notify("The command is selected, ready to copy");
  }
}
