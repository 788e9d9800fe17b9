// Watch and Race: one maze, or several side by side, played by one clock.

import { readAddress, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { captionOf, endingOf } from "./captions.js";
import { Clock } from "./clock.js";
import { CALM, byId, element, grouped, inputById } from "./dom.js";
import { isSpokenFor } from "./keys.js";
import { Racer, fillStandings } from "./race.js";
import { Replay } from "./replay.js";
import { paintScene } from "./scene.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./scene.js").Looks} Looks
 */

const PHASE_SECONDS = [10, 2.5, 4, 2];
/** Until the first racer finishes, and then until each of the others does. */
const RACE_SECONDS = [7, 4, 4, 4];
/** Browsers limit how often an address may change, so it follows a scrubber only when that rests. */
const REST_MILLISECONDS = 120;

export class Show {
  #resting = 0;

  /**
   * @param {{ name: string, maze: Maze }[]} cast
   * @param {() => void} wake Asks for a frame.
   * @param {AbortSignal} signal Ends this show's hold on the controls.
   */
  constructor(cast, wake, signal) {
    this.isRace = cast.length > 1;
    this.racers = this.isRace ? cast.map(({ name, maze }) => new Racer(name, maze)) : [];
    const finishes = this.racers.map(({ steps }) => steps).sort((a, b) => a - b);
    this.clock = this.isRace ? new Clock(finishes, RACE_SECONDS) : new Clock(cast[0].maze.ends, PHASE_SECONDS);
    const step = parseInt(readAddress().get("step") ?? "");
    this.isPlaying = !CALM.matches && Number.isNaN(step);
    if (!this.isPlaying) this.clock.position = Number.isNaN(step) ? Infinity : step;
    fillStandings(this.racers);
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
      this.#keepStep();
      wake();
    };
    const toggle = () => {
      if (clock.isOver) clock.time = 0;
      this.isPlaying = !this.isPlaying;
      this.#keepStep();
      wake();
    };
    const [back, forward] = [pauseAnd(() => clock.position--), pauseAnd(() => clock.position++)];
    signal.addEventListener("abort", () => clearTimeout(this.#resting));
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

  /** Puts a paused step into the address. */
  #keepStep() {
    const keep = () => writeAddress({ step: this.isPlaying ? null : String(this.clock.position) });
    if (!this.#resting) keep();
    clearTimeout(this.#resting);
    const { hash } = location;
    this.#resting = setTimeout(() => {
      this.#resting = 0;
      // A link that was followed meanwhile has its own step, and its `hashchange` may not have come yet.
      if (location.hash === hash) keep();
    }, REST_MILLISECONDS);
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
    byId("standings").hidden = !this.isRace || !clock.isOver;
    this.lanes.forEach(({ board, replay, progress }, lane) => {
      const racer = this.racers.at(lane);
      board.fitPage();
      paintScene(board, replay.seek(racer?.beatAfter(clock.position) ?? clock.position), looks);
      progress.textContent = racer?.progressAfter(clock.position, this.racers) ?? "";
    });
    byId("caption").textContent = this.isRace ? "" : captionOf(this.lanes[0].replay);
    this.#showTransport(speed);
    return this.isPlaying;
  }

  /** @param {number} speed */
  #showTransport(speed) {
    const { clock } = this;
    const { maze } = this.lanes[0].replay;
    const doings = ["Carving", "Opening loops", `Searching with ${maze.solver}`, "Tracing the path"];
    const [doing, ending] = this.isRace ? ["Racing", "Done"] : [doings[clock.stretch?.index ?? 0], endingOf(maze)];
    const phase = clock.stretch ? doing : ending;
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
