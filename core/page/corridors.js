// Paints corridors that are narrower than their cells, which leaves room to see a tunnel go under a bridge.

import { mix } from "./colour.js";
import { FLOOR } from "./replay.js";
import { neighbour } from "./ways.js";

/** @typedef {import("./grid.js").Xy} Xy */

/** How much darker the mouth of a tunnel is. */
const SHADOW = 0.14;

/**
 * @param {import("./board.js").Board} board
 * @param {import("./replay.js").Ground} ground
 * @param {import("./colour.js").Palette} palette
 * @param {(cell: number) => string} colourOf
 */
export function paintCorridors(board, { floors, passages }, palette, colourOf) {
  const { pen, maze } = board;
  const { outlines, corridor } = maze.grid;
  /** @type {Record<string, string>} */
  const shaded = {};
  /** @type {(colour: string, one: Xy, other: Xy) => void} */
  const fillBetween = (colour, one, other) => {
    const [left, top, right, bottom] = [...one, ...other].map(Math.floor);
    pen.fillStyle = colour;
    pen.fillRect(left, top, right - left, bottom - top);
  };
  /** @type {(from: Xy, to: Xy) => void} */
  const addWall = (from, to) => {
    pen.moveTo(...from);
    pen.lineTo(...to);
  };
  pen.beginPath();
  for (const cell of board.sight) {
    const isCarved = floors[cell] >= FLOOR.carved;
    /** @type {(corner: Xy, door?: Xy) => Xy} A corner of the room, or of the corridor from it to `door`. */
    const inset = ([x, y], [dx, dy] = [0, 0]) =>
      board.corner(cell, [x * corridor + dx * (1 - corridor), y * corridor + dy * (1 - corridor)]);
    const colour = isCarved ? colourOf(cell) : "";
    if (isCarved) fillBetween(colour, inset(outlines[cell][0].from), inset(outlines[cell][2].from));
    for (const { side, step, from, to, door } of outlines[cell]) {
      const isOpen = passages[cell] >> side & 1 || (isCarved && maze.doors.some(([at, way]) => at === cell && way === side));
      const isMouth = step && neighbour(maze, cell, side) < 0 && passages[cell + step] >> (side ^ 2) & 1;
      if (isCarved && !isOpen) addWall(inset(from), inset(to));
      if (!isOpen && !isMouth) continue;
      const floor = isMouth ? colourOf(cell + step) : colour;
      fillBetween(isMouth ? (shaded[floor] ??= mix(floor, palette.wall, SHADOW)) : floor, inset(from), inset(to, door));
      for (const corner of [from, to]) addWall(inset(corner), inset(corner, door));
    }
  }
  pen.strokeStyle = palette.wall;
  // Two walls run where there would be one. The same parity keeps them sharp.
  pen.lineWidth = board.wall > 3 ? board.wall - 2 : board.wall * (board.wall > 1 ? 0.67 : 1);
  pen.stroke();
}
