// Watch and Race: one maze, or several side by side, played by one clock.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { PAGE } from "./data.js";
import { CALM, byId, element, grouped, inputById, isSpokenFor } from "./dom.js";
import { Replay } from "./replay.js";
import { paintScene } from "./scene.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./scene.js").Looks} Looks
 */

const PHASE_SECONDS = [10, 2.5, 4, 2];
/** Until the first racer finishes, and then until each of the others does. */
const RACE_SECONDS = [7, 4, 4, 4];
const RANKS = ["1st", "2nd", "3rd", "4th"];

export class Show {
  /**
   * @param {{ name: string, maze: Maze }[]} cast
   * @param {() => void} wake Asks for a frame.
   * @param {AbortSignal} signal Ends this show's hold on the controls.
   */
  constructor(cast, wake, signal) {
    this.isRace = cast.length > 1;
    this.finishes = cast.map(({ maze }) => maze.ends[1]).sort((a, b) => a - b);
    this.clock = this.isRace ? new Clock(this.finishes, RACE_SECONDS) : new Clock(cast[0].maze.ends, PHASE_SECONDS);
    this.isPlaying = !CALM.matches;
    if (CALM.matches) this.clock.time = this.clock.duration;
    this.lanes = cast.map(({ name, maze }) => {
      const [canvas, progress] = [element("canvas"), element("span")];
      Object.assign(canvas, { role: "img", ariaLabel: `${name}: a maze, ${maze.grid.name}` });
      const caption = this.isRace ? [element("figcaption", element("strong", name), progress)] : [];
      return { board: new Board(canvas, maze), replay: new Replay(maze), progress, figure: element("figure", ...caption, canvas) };
    });
    this.bars = this.clock.stretches.map(() => element("span"));
    byId("lanes").replaceChildren(...this.lanes.map(({ figure }) => figure));
    byId("phases").replaceChildren(...this.bars);
    this.#listen(wake, signal);
  }

  /**
   * @param {() => void} wake
   * @param {AbortSignal} signal
   */
  #listen(wake, signal) {
    const { clock } = this;
    /** @param {() => void} move */
    const pauseAnd = (move) => () => {
      this.isPlaying = false;
      move();
      wake();
    };
    const toggle = () => {
      if (clock.isOver) clock.time = 0;
      this.isPlaying = !this.isPlaying;
      wake();
    };
    const [back, forward] = [pauseAnd(() => clock.position--), pauseAnd(() => clock.position++)];
    const timeline = inputById("timeline");
    const scrub = pauseAnd(() => (clock.time = clock.duration * (timeline.valueAsNumber / Number(timeline.max))));
    timeline.addEventListener("input", scrub, { signal });
    byId("speed").addEventListener("input", wake, { signal });
    for (const [id, act] of Object.entries({ toggle, back, forward })) byId(id).addEventListener("click", act, { signal });
    addEventListener("keydown", (event) => {
      const act = { " ": toggle, ",": back, ".": forward }[event.key];
      if (!act || isSpokenFor(event)) return;
      event.preventDefault();
      act();
    }, { signal });
  }

  /**
   * Moves on by `seconds` and draws. Returns whether more frames are needed.
   * @param {number} seconds
   * @param {Looks} looks
   */
  frame(seconds, looks) {
    const { clock } = this;
    const speed = 2 ** inputById("speed").valueAsNumber;
    if (this.isPlaying) clock.time += seconds * speed;
    this.isPlaying &&= !clock.isOver;
    for (const { board, replay, progress } of this.lanes) {
      const finish = replay.maze.ends[1];
      const hasFinished = this.isRace && clock.position >= finish;
      board.fitPage();
      paintScene(board, replay.seek(hasFinished ? Infinity : clock.position), looks);
      progress.textContent = hasFinished
        ? `${RANKS[this.finishes.indexOf(finish)]}, in ${grouped(finish)} steps`
        : `${Math.floor(100 * clock.position / finish)}%`;
    }
    this.#showTransport(speed);
    return this.isPlaying;
  }

  /** @param {number} speed */
  #showTransport(speed) {
    const { clock } = this;
    const doings = ["Carving", "Opening loops", `Searching with ${PAGE.solver}`, "Tracing the path"];
    const phase = clock.stretch ? (this.isRace ? "Racing" : doings[clock.stretch.index]) : "Done";
    const count = `step ${grouped(clock.position)} of ${grouped(clock.last)}`;
    const [timeline, times] = [inputById("timeline"), speed < 1 ? `1/${1 / speed}×` : `${speed}×`];
    timeline.valueAsNumber = Number(timeline.max) * (clock.isOver ? 1 : clock.time / clock.duration);
    timeline.ariaValueText = `${phase}, ${count}`;
    byId("phase").textContent = phase;
    byId("count").textContent = count;
    byId("times").textContent = byId("speed").ariaValueText = times;
    byId("toggle").ariaLabel = this.isPlaying ? "Pause" : "Play";
    clock.stretches.forEach(({ from, seconds }, at) => {
      this.bars[at].style.cssText = `flex: ${seconds / clock.duration}; --done: ${100 * (clock.time - from) / seconds}%`;
    });
  }
}
