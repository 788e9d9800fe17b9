// Play: a slime on its way to the exit, against the clock.

import { Board } from "./board.js";
import { bareColour } from "./colour.js";
import { PHASE } from "./data.js";
import { CALM, byId, counted, element, notify } from "./dom.js";
import { edgeAt, placeOf } from "./grid.js";
import { paintItems } from "./items.js";
import { isTyping } from "./keys.js";
import { Locks } from "./locks.js";
import { paintEndpoints, paintExitPointer, paintRoute, paintStairs } from "./marks.js";
import { paintGround } from "./paint.js";
import { nameOfKey, showPocket } from "./pocket.js";
import { Replay } from "./replay.js";
import { Slime } from "./slime.js";
import { ALIKE, likeness, listenForSteering } from "./steering.js";
import { neighbour, stopsBeyond, waysOut } from "./ways.js";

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
    this.walls = new Replay(maze).seek(maze.ends[PHASE.loops]);
    this.locks = new Locks(maze);
    /** The keys that the slime has picked up. */
    this.held = this.locks.keysIn(maze.entry);
    /** Which keys the pocket shows, and in which theme. */
    this.pocketShown = "";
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
    listenForSteering(canvas, steer, (pixel) => steer(this.#moveTowards(pixel), true), maze.isTileMap, signal);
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
    return this.maze.exits.includes(this.cell);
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
    const { maze, cell: start, held } = this;
    if (this.isWon) return;
    if ("heading" in move) this.slime.face(move.heading);
    const side = this.#sideFor(move, isRun);
    if (side === undefined || !this.#tryLock(side)) return this.slime.bump();
    if (this.moves === 0) this.startedAt = performance.now();
    let onward = [side];
    do {
      const [taken] = onward;
      this.slime.ahead.push(...stopsBeyond(maze, this.cell, taken));
      this.cell = neighbour(maze, this.cell, taken);
      this.held |= this.locks.keysIn(this.cell);
      this.moves++;
      this.trail.add(this.cell);
      onward = waysOut(maze, this.cell).filter((way) => way !== (taken ^ 2));
      // A run stops at a new key, as the way on may then be the way back.
    } while (isRun && this.held === held && this.cell !== start && this.#runsOn(onward));
    const found = this.#keysAmong(this.held & ~held);
    if (found.length > 0) notify(`You found ${found.map(nameOfKey).join(" and ")}`);
    this.hint = [];
    this.elapsed = performance.now() - this.startedAt;
  }

  /**
   * A run stops at stairs, as the eye would lose a slime that took them unasked.
   * @param {number[]} onward The open sides of the slime's cell, but for the one that it came in by.
   */
  #runsOn(onward) {
    return onward.length === 1 && !this.#climbOf(onward[0]) && !this.isWon && this.#tryLock(onward[0]);
  }

  /**
   * Returns whether the slime may enter the cell beyond `side`, and says which key it lacks if not.
   * @param {number} side
   */
  #tryLock(side) {
    const { locks, held } = this;
    const beyond = neighbour(this.maze, this.cell, side);
    const shut = locks.all.find((lock) => lock.cell === beyond && !locks.isMatched(lock, held));
    if (shut) notify(`Locked! Find ${nameOfKey(shut)} first`);
    return !shut;
  }

  /**
   * One item for each key of a set.
   * @param {number} keys
   */
  #keysAmong(keys) {
    const matched = this.maze.items.filter((item) => item.kind === "key" && this.locks.isMatched(item, keys));
    return [...new Map(matched.map((key) => [key.text, key])).values()];
  }

  #showHint() {
    const { locks, held } = this;
    const walk = locks.wayOut(this.cell, held);
    if (!walk) return notify("There is no way out from here");
    // It ends at a new key, as a line that went there and back would not show which way comes first.
    const toKey = walk.findIndex((cell) => locks.keysIn(cell) & ~held);
    this.hint = walk.slice(0, 1 + (toKey < 0 ? HINT_MOVES : Math.min(toKey, HINT_MOVES)));
  }

  /** @param {import("./colour.js").Palette} palette */
  #updatePocket(palette) {
    const wanted = `${this.held} ${palette.name}`;
    if (this.locks.all.length > 0 && wanted !== this.pocketShown) showPocket(this.#keysAmong(this.held), palette);
    this.pocketShown = wanted;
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
    this.#updatePocket(palette);
    board.fitPage(slime.place);
    paintGround(board, this.walls, palette, (cell) => (this.trail.has(cell) ? palette.search : bareColour(this.maze, cell, palette)));
    paintRoute(board, this.hint, palette.path);
    paintEndpoints(board, palette);
    paintStairs(board, this.walls.passages, palette);
    paintItems(board, palette, (item) => this.locks.isMatched(item, this.held));
    paintExitPointer(board, slime.place, palette);
    slime.paint(board, palette.entry);
    byId("time").textContent = stopwatch(this.elapsed);
    byId("moves").textContent = String(this.moves);
    if (!this.isWon || slime.ahead.length > 0) return isTimed || !CALM.matches;
    if (!this.hasShownResult) this.#showResult();
    return false;
  }

  #showResult() {
    const shortest = this.maze.length;
    const verdict = this.moves === shortest ? "That is the shortest way." : `The shortest way takes ${shortest}.`;
    byId("score").textContent = `${counted(this.moves, "move")} in ${stopwatch(this.elapsed)}. ${verdict}`;
    byId("result").hidden = false;
    if (!isTyping()) byId("again").focus();
    this.hasShownResult = true;
  }
}
