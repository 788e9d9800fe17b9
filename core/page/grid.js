// Where the cells of a grid lie, and their outlines. `src/write/html/grid.rs` is the other side.
// Lengths are in corridors. A cell has up to eight sides, and the opposite of each is `side ^ 2`.

/**
 * @typedef {[number, number]} Xy
 *
 * @typedef {object} PackedGrid
 * @property {string} size
 * @property {string} name
 * @property {Xy} extent
 * @property {number} corridor The share of a cell that its corridor takes.
 * @property {[string, number][]} labels Words above the maze, each with its place across.
 * @property {string} layout Deflated, in base 64.
 *
 * @typedef {object} Edge Part of an outline, which runs clockwise. Places are counted from the cell's centre.
 * @property {number} side
 * @property {number} step From the cell's number to that of the one that touches it here, or 0 on the border.
 * @property {Xy} from
 * @property {Xy} to
 * @property {Xy} door Its middle.
 * @property {{ centre: Xy, radius: number, start: number, end: number }} [arc]
 *
 * @typedef {PackedGrid & ReturnType<typeof readLayout>} Grid
 */

/** The layout is in thousandths. */
const UNIT = 1000;

/** @param {[number[][][], number[]]} layout */
export function readLayout([packedOutlines, cells]) {
  const kinds = packedOutlines.map((edges) => edges.map((edge, at) => readEdge(edge, edges[(at + 1) % edges.length])));
  const count = cells.length / 3;
  const [xs, ys] = [new Float64Array(count), new Float64Array(count)];
  let [x, y] = [0, 0];
  const outlines = Array.from({ length: count }, (_, cell) => {
    xs[cell] = (x += cells[3 * cell + 1]) / UNIT;
    ys[cell] = (y += cells[3 * cell + 2]) / UNIT;
    return kinds[cells[3 * cell]];
  });
  const edges = kinds.flat();
  return {
    xs,
    ys,
    outlines,
    /** Whether each cell is an upright square of one corridor, so that many can be painted at a stroke. */
    isBoxed: edges.every(({ from }) => from.every((length) => Math.abs(length) === 0.5)),
    /** The width of the narrowest cell. */
    narrowest: 2 * edges.reduce((least, { door }) => Math.min(least, Math.hypot(...door)), 0.5),
  };
}

/**
 * @param {number[]} edge
 * @param {number[]} next
 * @returns {Edge}
 */
function readEdge([side, step, ...measures], next) {
  const [x, y, turn] = measures.map((measure) => measure / UNIT);
  const [dx, dy] = [next[2] / UNIT - x, next[3] / UNIT - y];
  /** @type {(chords: number) => Xy} A place to the right of the middle of the chord. */
  const aside = (chords) => [x + dx / 2 - dy * chords, y + dy / 2 + dx * chords];
  /** @type {Edge} */
  const edge = { side, step, from: [x, y], to: [x + dx, y + dy], door: aside(-Math.tan(turn / 4) / 2), arc: undefined };
  if (turn) {
    const centre = aside(0.5 / Math.tan(turn / 2));
    const start = Math.atan2(y - centre[1], x - centre[0]);
    edge.arc = { centre, radius: Math.hypot(x - centre[0], y - centre[1]), start, end: start + turn };
  }
  return edge;
}

/**
 * @param {Grid} grid
 * @param {number} cell
 * @param {Xy} [offset]
 * @returns {Xy}
 */
export function placeOf({ xs, ys }, cell, offset = [0, 0]) {
  return [xs[cell] + offset[0], ys[cell] + offset[1]];
}

/**
 * Stairs have none.
 * @param {Grid} grid
 * @param {number} cell
 * @param {number} side
 */
export function edgeAt({ outlines }, cell, side) {
  return outlines[cell].find((edge) => edge.side === side);
}
