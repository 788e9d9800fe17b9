// Paints the things that lie in a maze's cells.

import { EMBLEM_LINE, EMBLEM_SIDE, OPEN_LOCK, colourOfItem, emblemOf, textOnEmblem } from "./emblems.js";
import { isOnlyText, spotsOf } from "./spots.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {import("./data.js").Item} Item
 */

/** In CSS pixels. A key or a lock grows past its cell to be this large, but only so far that it hides few walls. */
const [LEGIBLE_EMBLEM, MOST_OVERGROWTH] = [16, 1.6];
/** In device pixels. */
const [SMALLEST_EMBLEM, SMALLEST_TEXT] = [4, 4];
/** The width of the rim that sets a shape off from the path, in the units of an emblem. */
const RIM = 2.5;

/**
 * @param {Board} board
 * @param {Palette} palette
 * @param {(item: Item) => boolean} [isMatched] Whether it is a key that has been taken, or a lock that such a key opens.
 */
export function paintItems(board, palette, isMatched = () => false) {
  const { pen, canvas, cell: reach } = board;
  pen.save();
  pen.textAlign = "center";
  for (const { item, aside, share } of spotsOf(board.maze)) {
    const [x, y] = board.middle(item.cell).map((middle, axis) => middle + aside[axis] * board.mark);
    const isInSight = x > -reach && y > -reach && x < canvas.width + reach && y < canvas.height + reach;
    if (!isInSight || (item.kind === "key" && isMatched(item))) continue;
    const scale = share * sizeOfItem(board, item) / EMBLEM_SIDE;
    pen.setTransform(scale, 0, 0, scale, x - scale * EMBLEM_SIDE / 2, y - scale * EMBLEM_SIDE / 2);
    if (isOnlyText(item)) paintLabel(pen, item.text, palette);
    else paintEmblem(pen, item, isMatched(item), palette);
  }
  pen.restore();
}

/**
 * @param {Board} board
 * @param {Item} item
 */
function sizeOfItem({ mark }, { kind }) {
  const own = Math.max(SMALLEST_EMBLEM, mark * 0.84);
  if (kind !== "key" && kind !== "lock") return own;
  return Math.max(own, Math.min(LEGIBLE_EMBLEM * devicePixelRatio, mark * MOST_OVERGROWTH));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Item} item
 * @param {boolean} isOpen
 * @param {Palette} palette
 */
function paintEmblem(pen, item, isOpen, palette) {
  const emblem = isOpen ? OPEN_LOCK : emblemOf(item.kind);
  const [body, lines] = [new Path2D(emblem.body), new Path2D(emblem.lines)];
  pen.globalAlpha = isOpen ? 0.45 : 1;
  pen.strokeStyle = palette.background;
  pen.lineWidth = RIM;
  pen.stroke(body);
  pen.lineWidth = EMBLEM_LINE + RIM;
  pen.stroke(lines);
  pen.fillStyle = pen.strokeStyle = colourOfItem(item, palette);
  pen.lineWidth = EMBLEM_LINE;
  pen.stroke(lines);
  pen.fill(body);
  pen.fillStyle = palette.background;
  const [x, y, size] = emblem.text;
  const text = textOnEmblem(item);
  if (text && setFont(pen, text, size, size)) pen.fillText(text, x, baselineAround(pen, y));
  else pen.fill(new Path2D(emblem.holes));
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Palette} palette
 */
function paintLabel(pen, text, palette) {
  const middle = EMBLEM_SIDE / 2;
  if (!setFont(pen, text, EMBLEM_SIDE * 0.85, EMBLEM_SIDE * 0.9)) return;
  const baseline = baselineAround(pen, middle);
  pen.strokeStyle = palette.background;
  pen.lineWidth = 2 * RIM;
  pen.strokeText(text, middle, baseline);
  pen.fillStyle = palette.lettering;
  pen.fillText(text, middle, baseline);
}

/**
 * Sets a font of `size`, or a smaller one in which `text` fits `width`. Returns whether that can still be seen.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
function setFont(pen, text, size, width) {
  const fontOf = (/** @type {number} */ pixels) => `700 ${pixels}px Inter, system-ui, sans-serif`;
  pen.font = fontOf(size);
  const fitting = size * Math.min(1, width / pen.measureText(text).width);
  if (fitting < size) pen.font = fontOf(fitting);
  return fitting * pen.getTransform().a >= SMALLEST_TEXT;
}

/**
 * The baseline on which a capital letter has its middle at `y`.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} y
 */
function baselineAround(pen, y) {
  return y + pen.measureText("H").actualBoundingBoxAscent / 2;
}
