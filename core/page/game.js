// Play: a slime on its way to the exit, against the clock.

import { Board } from "./board.js";
import { CALM, byId, element, notify } from "./dom.js";
import { distancesFrom, neighbour, placeOf, waysOut } from "./grid.js";
import { paintEndpoints, paintGround, paintRoute } from "./paint.js";
import { Replay } from "./replay.js";
import { Slime } from "./slime.js";
import { listenForSteering } from "./steering.js";

const HINT_MOVES = 7;

/** @param {number} milliseconds */
function stopwatch(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${(tenths % 600 / 10).toFixed(1).padStart(4, "0")}`;
}

export class Game {
  /**
   * @param {import("./data.js").Maze} maze
   * @param {() => void} wake Asks for a frame.
   * @param {AbortSignal} signal Ends this game's hold on the controls.
   */
  constructor(maze, wake, signal) {
    const canvas = element("canvas");
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "The maze. Steer with the arrow keys." });
    byId("lanes").replaceChildren(element("figure", canvas));
    this.maze = maze;
    this.board = new Board(canvas, maze);
    this.walls = new Replay(maze).seek(maze.ends[1]);
    this.toExit = distancesFrom(maze, maze.exits);
    this.cell = maze.entry;
    this.slime = new Slime(placeOf(maze, maze.entry));
    this.trail = new Set([maze.entry]);
    /** @type {number[]} */
    this.hint = [];
    this.moves = 0;
    this.startedAt = 0;
    this.elapsed = 0;

    listenForSteering(canvas, (side, isRun) => {
      this.#steer(side, isRun);
      wake();
    }, signal);
    byId("hint").addEventListener("click", () => {
      this.#showHint();
      wake();
    }, { signal });
  }

  get isWon() {
    return this.toExit[this.cell] === 0;
  }

  /**
   * @param {number} side
   * @param {boolean} isRun
   */
  #steer(side, isRun) {
    const start = this.cell;
    if (this.isWon) return;
    this.slime.facing = side;
    if (!waysOut(this.maze, start).includes(side)) return this.slime.bump();
    if (this.moves === 0) this.startedAt = performance.now();
    let onward = [side];
    do {
      const [taken] = onward;
      this.cell = neighbour(this.maze, this.cell, taken);
      this.moves++;
      this.trail.add(this.cell);
      this.slime.ahead.push(placeOf(this.maze, this.cell));
      onward = waysOut(this.maze, this.cell).filter((way) => way !== (taken ^ 2));
    } while (isRun && onward.length === 1 && !this.isWon && this.cell !== start);
    this.hint = [];
    this.elapsed = performance.now() - this.startedAt;
  }

  #showHint() {
    const { maze, toExit } = this;
    if (toExit[this.cell] < 0) return notify("There is no way out from here");
    this.hint = [this.cell];
    for (let cell = this.cell; toExit[cell] > 0 && this.hint.length <= HINT_MOVES; this.hint.push(cell)) {
      const around = waysOut(maze, cell).map((side) => neighbour(maze, cell, side));
      cell = around.reduce((best, next) => (toExit[next] < toExit[best] ? next : best));
    }
  }

  /**
   * Moves on by `seconds` and draws. Returns whether more frames are needed.
   * @param {number} seconds
   * @param {import("./scene.js").Looks} looks
   */
  frame(seconds, { palette }) {
    const { board, slime } = this;
    const isTimed = this.moves > 0 && !this.isWon;
    if (isTimed) this.elapsed = performance.now() - this.startedAt;
    slime.slide(seconds);
    board.fitPage(slime);
    paintGround(board, this.walls, palette, (cell) => (this.trail.has(cell) ? palette.search : palette.background));
    paintRoute(board, this.hint, palette.path);
    paintEndpoints(board, palette);
    slime.paint(board, palette.entry);
    byId("time").textContent = stopwatch(this.elapsed);
    byId("moves").textContent = String(this.moves);
    if (!this.isWon || slime.ahead.length > 0) return isTimed || !CALM.matches;
    if (byId("result").hidden) this.#showResult();
    return false;
  }

  #showResult() {
    const shortest = this.toExit[this.maze.entry];
    const verdict = this.moves === shortest ? "That is the shortest way." : `The shortest way takes ${shortest}.`;
    byId("score").textContent = `${this.moves} moves in ${stopwatch(this.elapsed)}. ${verdict}`;
    byId("result").hidden = false;
    byId("again").focus();
  }
}
