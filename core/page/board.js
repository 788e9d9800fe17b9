// A canvas, and where the cells of a maze lie on it. All measures are whole device pixels, for sharp lines.

import { placeOf } from "./grid.js";

/** @typedef {import("./data.js").Maze} Maze */

/** In CSS pixels. */
const [LARGEST_CELL, SMALLEST_PLAYABLE_CELL] = [72, 13];
/** In cells, for both sides together. */
const MARGINS = 0.6;

export class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Maze} maze
   */
  constructor(canvas, maze) {
    this.canvas = canvas;
    this.maze = maze;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.cell = 1;
    this.wall = 1;
    this.left = 0;
    this.top = 0;
  }

  /**
   * Clears the canvas and sizes it to its place in the page.
   * @param {{ x: number, y: number }} [focus] A place to zoom in on, if the whole maze would be too small.
   */
  fitPage(focus) {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.fit(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio), focus);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {{ x: number, y: number }} [focus]
   */
  fit(width, height, focus) {
    const { canvas, maze, pen } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fitting = Math.min(width / (maze.width + MARGINS), height / (maze.height + MARGINS), LARGEST_CELL * devicePixelRatio);
    const wanted = Math.max(fitting, focus ? SMALLEST_PLAYABLE_CELL * devicePixelRatio : 0);
    this.cell = wanted < 2 ? wanted : Math.floor(wanted);
    this.wall = Math.min(this.cell / 2, Math.max(1, Math.round(this.cell / 7)));
    this.left = this.#start(width, maze.width, focus?.x ?? 0);
    this.top = this.#start(height, maze.height, focus?.y ?? 0);
    canvas.dataset.grid = [this.left, this.top, this.cell].join();
    pen.reset();
    pen.lineCap = pen.lineJoin = "round";
  }

  /**
   * @param {number} room
   * @param {number} cells
   * @param {number} focus
   */
  #start(room, cells, focus) {
    const spare = room - cells * this.cell;
    const following = Math.min(this.cell, Math.max(spare - this.cell, room / 2 - (focus + 0.5) * this.cell));
    return Math.round(spare >= this.wall ? spare / 2 : following) + this.wall % 2 / 2;
  }

  /** The columns and the rows that are in sight, each as a first and one past the last. */
  get sight() {
    /** @type {(start: number, room: number, cells: number) => [number, number]} */
    const range = (start, room, cells) => [
      Math.max(0, Math.floor(-start / this.cell)),
      Math.min(cells, Math.ceil((room - start) / this.cell)),
    ];
    return {
      columns: range(this.left, this.canvas.width, this.maze.width),
      rows: range(this.top, this.canvas.height, this.maze.height),
    };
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

  /** @param {number} cell */
  middle(cell) {
    const { x, y } = placeOf(this.maze, cell);
    return this.pixel(x + 0.5, y + 0.5);
  }
}
