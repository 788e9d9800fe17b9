// A canvas, and where the cells of a maze lie on it. All measures are whole device pixels, for sharp lines.

/**
 * @typedef {import("./data.js").Plan} Plan
 * @typedef {import("./grid.js").Xy} Xy
 */

/** In CSS pixels. */
const [LARGEST_CELL, SMALLEST_PLAYABLE_CELL] = [72, 13];
/** In cells, for both sides together. */
const MARGINS = 0.6;
/** The height of a line of labels, as a share of the maze's width. */
const LABEL_SHARE = 1 / 28;

export class Board {
  #sight = { view: "", cells: new Int32Array() };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Plan} maze
   */
  constructor(canvas, maze) {
    this.canvas = canvas;
    this.maze = maze;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.cell = 1;
    this.wall = 1;
    this.left = 0;
    this.top = 0;
    /** In cells: the room above the maze for its labels. */
    this.headroom = maze.grid.labels.length > 0 ? Math.min(maze.grid.extent[0] * LABEL_SHARE, 3) : 0;
  }

  /**
   * Clears the canvas and sizes it to its place in the page.
   * @param {Xy} [focus] A place to zoom in on, if the whole maze would be too small.
   * @param {number} [smallestCell] In CSS pixels: a cell that is smaller is too small.
   */
  fitPage(focus, smallestCell) {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.fit(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio), focus, smallestCell);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {Xy} [focus]
   * @param {number} [smallestCell]
   */
  fit(width, height, focus, smallestCell = SMALLEST_PLAYABLE_CELL) {
    const { canvas, pen, headroom } = this;
    const [across, down] = [this.maze.grid.extent[0], this.maze.grid.extent[1] + headroom];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fitting = Math.min(width / (across + MARGINS + 2 * headroom), height / (down + MARGINS), LARGEST_CELL * devicePixelRatio);
    const wanted = Math.max(fitting, focus ? smallestCell * devicePixelRatio : 0);
    this.cell = wanted < 2 ? wanted : Math.floor(wanted);
    this.wall = Math.min(this.cell / 2, Math.max(1, Math.round(this.cell / 7)));
    this.left = this.#start(width, across, focus?.[0] ?? 0);
    this.top = this.#start(height, down, (focus?.[1] ?? 0) + headroom) + Math.round(headroom * this.cell);
    canvas.dataset.grid = [this.left, this.top, this.cell].join();
    // Safari has no `reset` before 17.2.
    pen.clearRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
  }

  /**
   * @param {number} room
   * @param {number} cells
   * @param {number} focus
   */
  #start(room, cells, focus) {
    const spare = room - cells * this.cell;
    const following = Math.min(this.cell, Math.max(spare - this.cell, room / 2 - focus * this.cell));
    return Math.round(spare >= this.wall ? spare / 2 : following) + this.wall % 2 / 2;
  }

  /** The cells that are in sight, in order. */
  get sight() {
    const { canvas: { width, height }, maze: { grid: { xs, ys } }, left, top, cell: size } = this;
    const view = [width, height, left, top, size].join();
    if (view !== this.#sight.view) {
      const cells = new Int32Array(xs.length);
      const reach = 2 * size;
      let count = 0;
      for (let cell = 0; cell < xs.length; cell++) {
        const x = left + xs[cell] * size;
        const y = top + ys[cell] * size;
        if (x > -reach && x < width + reach && y > -reach && y < height + reach) cells[count++] = cell;
      }
      this.#sight = { view, cells: cells.subarray(0, count) };
    }
    return this.#sight.cells;
  }

  /** In pixels: the size of what must fit in any cell. */
  get mark() {
    const { narrowest, corridor } = this.maze.grid;
    return this.cell * Math.max(0.75, narrowest * corridor);
  }

  /**
   * The pixel at a place, which is counted in cells from the top left corner.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  pixel(x, y) {
    return [this.left + x * this.cell, this.top + y * this.cell];
  }

  /**
   * The pixel at `offset` from the centre of a cell, moved to where an upright line through it is sharp.
   * @param {number} cell
   * @param {Xy} offset
   * @returns {Xy}
   */
  corner(cell, offset) {
    const { xs, ys, isBoxed } = this.maze.grid;
    const x = (xs[cell] + offset[0]) * this.cell;
    const y = (ys[cell] + offset[1]) * this.cell;
    return isBoxed && this.cell >= 2 ? [this.left + Math.round(x), this.top + Math.round(y)] : [this.left + x, this.top + y];
  }

  /** @param {number} cell */
  middle(cell) {
    return this.pixel(this.maze.grid.xs[cell], this.maze.grid.ys[cell]);
  }
}
