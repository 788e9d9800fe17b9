// Paints a mouse's map: the maze with the walls that it knows of, its colours and its texts.

import { bareColour, mix } from "../colour.js";
import { paintGround } from "../paint.js";

/**
 * @typedef {import("../board.js").Board} Board
 * @typedef {import("../colour.js").Palette} Palette
 * @typedef {import("./mouse-map.js").MouseMap} MouseMap
 */

const DARK_INK = "#10131c";
const LIGHT_INK = "#ffffff";
/**
 * The colour that each letter names, and one for text on it. They are the same in every theme.
 * @type {Record<string, [fill: string, ink: string]>}
 */
const MOUSE_COLOURS = {
  k: ["#000000", LIGHT_INK],
  b: ["#7fa8ff", DARK_INK],
  a: ["#b4b8c0", DARK_INK],
  c: ["#6fe0e8", DARK_INK],
  g: ["#7edb8a", DARK_INK],
  o: ["#ffb566", DARK_INK],
  r: ["#ff8a85", DARK_INK],
  w: ["#ffffff", DARK_INK],
  y: ["#f7e463", DARK_INK],
  B: ["#2746b0", LIGHT_INK],
  C: ["#0b6f78", LIGHT_INK],
  A: ["#555a66", LIGHT_INK],
  G: ["#1d7035", LIGHT_INK],
  O: ["#a34e08", LIGHT_INK],
  R: ["#a81f2b", LIGHT_INK],
  V: ["#6a35b0", LIGHT_INK],
  Y: ["#786a00", LIGHT_INK],
};

const LETTERS_IN_ROW = 5;
/** As shares of a cell: the room for a row of text, and the largest font. */
const TEXT_WIDTH = 0.76;
const LARGEST_FONT = 0.38;
/** The width of a letter, as a share of its font's size. */
const LETTER_WIDTH = 0.6;
/** In device pixels. */
const SMALLEST_FONT = 4;

/** @param {Palette} palette */
export function unknownWallColour({ background, wallOverColours }) {
  return mix(background, wallOverColours, 0.3);
}

/**
 * @param {Board} board
 * @param {MouseMap} map
 * @param {Palette} palette
 */
export function paintMap(board, map, palette) {
  const { maze, ground } = map.course;
  const wall = map.hasWalls ? unknownWallColour(palette) : palette.wallOverColours;
  paintTints(board, map, palette);
  paintGround(board, ground, { ...palette, wall }, (cell) => (map.colours[cell] ? "transparent" : bareColour(maze, cell, palette)));
  paintDeclaredWalls(board, map, palette);
}

/**
 * A colour keeps clear of the walls, which so stay in sight beside any colour.
 * @param {Board} board
 * @param {MouseMap} map
 * @param {Palette} palette
 */
function paintTints(board, { colours }, palette) {
  const { pen, maze } = board;
  const clearance = board.wall / 2 + Math.round(board.cell / 20);
  // Without an outline, white would be lost in a light theme and black in a dark one.
  pen.strokeStyle = palette.dot;
  pen.lineWidth = 1;
  for (const cell of board.sight) {
    const letter = colours[cell];
    if (letter === null) continue;
    const [north, east, south, west] = [0, 1, 2, 3].map((side) => (maze.passages[cell] >> side & 1 ? 0 : clearance));
    const [left, top] = board.corner(cell, [-0.5, -0.5]);
    const x = Math.floor(left + west);
    const y = Math.floor(top + north);
    const width = Math.floor(left + board.cell - east) - x;
    const height = Math.floor(top + board.cell - south) - y;
    pen.fillStyle = MOUSE_COLOURS[letter][0];
    pen.fillRect(x, y, width, height);
    if (letter === "w" || letter === "k") pen.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }
}

/**
 * A wall that is not really there is dotted, and has the colour of a mistake.
 * @param {Board} board
 * @param {MouseMap} map
 * @param {Palette} palette
 */
function paintDeclaredWalls(board, { walls }, palette) {
  const { pen, maze } = board;
  const real = new Path2D();
  const imagined = new Path2D();
  for (const cell of board.sight) {
    for (const { side, step, from, to } of maze.grid.outlines[cell]) {
      // Of the two cells at a wall, the first draws it.
      if (step < 0 || !(walls[cell] >> side & 1)) continue;
      const path = maze.passages[cell] >> side & 1 ? imagined : real;
      path.moveTo(...board.corner(cell, from));
      path.lineTo(...board.corner(cell, to));
    }
  }
  pen.lineWidth = board.wall;
  pen.strokeStyle = palette.kept;
  pen.setLineDash([0, board.cell / 4]);
  pen.stroke(imagined);
  pen.setLineDash([]);
  pen.strokeStyle = palette.wallOverColours;
  pen.stroke(real);
}

/**
 * Each text has a rim of its cell's colour, so that it can be read over a trail.
 * @param {Board} board
 * @param {MouseMap} map
 * @param {Palette} palette
 */
export function paintMapTexts(board, { texts, colours }, palette) {
  const { pen } = board;
  const room = board.cell * TEXT_WIDTH;
  pen.save();
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const cell of board.sight) {
    const letters = [...texts[cell] ?? ""];
    const size = Math.min(board.cell * LARGEST_FONT, room / LETTER_WIDTH / Math.min(letters.length, LETTERS_IN_ROW));
    if (letters.length === 0 || size < SMALLEST_FONT) continue;
    const rows = [letters.slice(0, LETTERS_IN_ROW).join(""), letters.slice(LETTERS_IN_ROW).join("")].filter(Boolean);
    const [fill, ink] = MOUSE_COLOURS[colours[cell] ?? ""] ?? [palette.background, palette.lettering];
    const [x, middle] = board.middle(cell);
    pen.font = `600 ${size}px ui-monospace, monospace`;
    pen.lineWidth = size * 0.3;
    pen.strokeStyle = fill;
    pen.fillStyle = ink;
    rows.forEach((row, at) => {
      const y = middle + size * 1.1 * (at - (rows.length - 1) / 2);
      pen.strokeText(row, x, y, room);
      pen.fillText(row, x, y, room);
    });
  }
  pen.restore();
}
