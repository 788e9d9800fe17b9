// Play: a slime on its way to the exit, against the clock.

import { Board } from "./board.js";
import { CALM, byId, counted, element, notify } from "./dom.js";
import { edgeAt, placeOf } from "./grid.js";
import { isTyping } from "./keys.js";
import { paintEndpoints, paintExitPointer, paintRoute, paintStairs } from "./marks.js";
import { paintGround } from "./paint.js";
import { Replay } from "./replay.js";
import { Slime } from "./slime.js";
import { ALIKE, likeness, listenForSteering } from "./steering.js";
import { distancesFrom, neighbour, stopsBeyond, waysOut } from "./ways.js";

/** @typedef {import("./steering.js").Move} Move */

const HINT_MOVES = 7;
/** Two passages whose likeness to a heading differs by less are an even choice. */
const TIE = 0.005;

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
    this.slime = new Slime(placeOf(maze.grid, maze.entry));
    this.trail = new Set([maze.entry]);
    /** @type {number[]} */
    this.hint = [];
    this.moves = 0;
    this.startedAt = 0;
    this.elapsed = 0;
    this.hasShownResult = false;

    /** @type {(move: Move, isRun: boolean) => void} */
    const steer = (move, isRun) => {
      this.#steer(move, isRun);
      wake();
    };
    listenForSteering(canvas, steer, (pixel) => steer(this.#moveTowards(pixel), true), signal);
    byId("hint").addEventListener("click", () => {
      this.#showHint();
      wake();
    }, { signal });
    const dismiss = () => {
      byId("result").hidden = true;
      canvas.focus({ preventScroll: true });
    };
    byId("dismiss").addEventListener("click", dismiss, { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), { signal });
  }

  get isWon() {
    return this.toExit[this.cell] === 0;
  }

  /**
   * A tap on the slime itself takes the stairs that it stands on.
   * @param {import("./grid.js").Xy} pixel
   * @returns {Move}
   */
  #moveTowards([x, y]) {
    const { board, maze, cell } = this;
    const [fromX, fromY] = board.middle(cell);
    if (Math.hypot(x - fromX, y - fromY) > board.mark / 2) return { heading: [x - fromX, y - fromY] };
    return { climb: waysOut(maze, cell).some((side) => this.#climbOf(side) > 0) ? 1 : -1 };
  }

  /**
   * Whether a side of the slime's cell leads up (1), down (-1) or neither (0).
   * @param {number} side
   */
  #climbOf(side) {
    const { maze, cell } = this;
    return edgeAt(maze.grid, cell, side) ? 0 : Math.sign(neighbour(maze, cell, side) - cell);
  }

  /**
   * The open side that `move` means, if any. A cell's doors lie over 45° apart, so each has a key of its own.
   * @param {Move} move
   * @param {boolean} isByPointer
   */
  #sideFor(move, isByPointer) {
    const { maze, cell } = this;
    const open = waysOut(maze, cell);
    if ("climb" in move) return open.find((side) => this.#climbOf(side) === move.climb);
    const [best, second] = maze.grid.outlines[cell]
      .map(({ side, door }) => ({ side, fit: likeness(door, move.heading) }))
      .filter(({ side, fit }) => open.includes(side) && fit > ALIKE)
      .sort((a, b) => b.fit - a.fit);
    if (!second || best.fit - second.fit > TIE) return best?.side;
    notify(`Two passages lead that way: choose with ${isByPointer ? "a slanting arrow" : "Q, E, Z or C"}`);
    return undefined;
  }

  /**
   * @param {Move} move
   * @param {boolean} isRun
   */
  #steer(move, isRun) {
    const { maze, cell: start } = this;
    if (this.isWon) return;
    if ("heading" in move) this.slime.face(move.heading);
    const side = this.#sideFor(move, isRun);
    if (side === undefined) return this.slime.bump();
    if (this.moves === 0) this.startedAt = performance.now();
    let onward = [side];
    do {
      const [taken] = onward;
      this.slime.ahead.push(...stopsBeyond(maze, this.cell, taken));
      this.cell = neighbour(maze, this.cell, taken);
      this.moves++;
      this.trail.add(this.cell);
      onward = waysOut(maze, this.cell).filter((way) => way !== (taken ^ 2));
      // A run stops at stairs, as the eye would lose a slime that took them unasked.
    } while (isRun && onward.length === 1 && !this.#climbOf(onward[0]) && !this.isWon && this.cell !== start);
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
    board.fitPage(slime.place);
    paintGround(board, this.walls, palette, (cell) => (this.trail.has(cell) ? palette.search : palette.background));
    paintRoute(board, this.hint, palette.path);
    paintEndpoints(board, palette);
    paintStairs(board, this.walls.passages, palette);
    paintExitPointer(board, slime.place, palette);
    slime.paint(board, palette.entry);
    byId("time").textContent = stopwatch(this.elapsed);
    byId("moves").textContent = String(this.moves);
    if (!this.isWon || slime.ahead.length > 0) return isTimed || !CALM.matches;
    if (!this.hasShownResult) this.#showResult();
    return false;
  }

  #showResult() {
    const shortest = this.toExit[this.maze.entry];
    const verdict = this.moves === shortest ? "That is the shortest way." : `The shortest way takes ${shortest}.`;
    byId("score").textContent = `${counted(this.moves, "move")} in ${stopwatch(this.elapsed)}. ${verdict}`;
    byId("result").hidden = false;
    if (!isTyping()) byId("again").focus();
    this.hasShownResult = true;
  }
}
