// Watch and Race: one maze, or several side by side, played by one clock.

import { Board } from "./board.js";
import { captionOf, endingOf } from "./captions.js";
import { Clock } from "./clock.js";
import { CALM, byId, element, grouped, inputById } from "./dom.js";
import { isSpokenFor } from "./keys.js";
import { Racer, fillStandings } from "./race.js";
import { ACT, Replay } from "./replay.js";
import { paintScene } from "./scene.js";
import { selectStep } from "./selection.js";
import { does, surveyOf } from "./survey.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./scene.js").Looks} Looks
 * @typedef {{ step?: number, share?: number }} Pause Where a show starts paused: at a step, or at a share of its timeline.
 */

const PHASE_SECONDS = [10, 2.5, 4, 2];
/** Until the first racer finishes, and then until each of the others does. */
const RACE_SECONDS = [7, 4, 4, 4];

function shareOfTimeline() {
  const timeline = inputById("timeline");
  return timeline.valueAsNumber / Number(timeline.max);
}

/**
 * Keeps a press on Pause or on the timeline in `pause`, for a show whose maze is still being made.
 * @param {Pause} pause
 * @param {AbortSignal} signal
 */
export function listenForEarlyPause(pause, signal) {
  byId("toggle").addEventListener("click", () => {
    if (byId("toggle").ariaLabel === "Pause") pause.share = 0;
  }, { signal });
  byId("timeline").addEventListener("change", () => (pause.share = shareOfTimeline()), { signal });
}

/**
 * @param {string} name
 * @param {string} excuse
 */
function emptyLane(name, excuse) {
  return element("figure", element("figcaption", element("strong", name), element("span", "Does not start")), element("p", excuse));
}

export class Show {
  /**
   * @param {{ name: string, maze?: Maze, excuse?: string }[]} entrants A racer that has no maze has an excuse.
   * @param {Pause} pause
   * @param {() => void} wake Asks for a frame.
   * @param {AbortSignal} signal Ends this show's hold on the controls.
   */
  constructor(entrants, { step, share }, wake, signal) {
    const cast = entrants.flatMap(({ name, maze }) => (maze ? [{ name, maze }] : []));
    this.isRace = entrants.length > 1;
    this.racers = this.isRace ? cast.map(({ name, maze }) => new Racer(name, maze)) : [];
    const finishes = this.racers.map(({ steps }) => steps).sort((a, b) => a - b);
    this.clock = this.isRace ? new Clock(finishes, RACE_SECONDS) : new Clock(cast[0].maze.ends, PHASE_SECONDS);
    this.isPlaying = !CALM.matches && step === undefined && share === undefined;
    if (!this.isPlaying) this.clock.position = step ?? Infinity;
    if (share !== undefined) {
      this.clock.time = this.clock.duration * share;
      this.#keepStep();
    }
    fillStandings(this.racers);
    this.lanes = cast.map(({ name, maze }) => {
      const [canvas, progress] = [element("canvas"), element("span")];
      Object.assign(canvas, { role: "img", ariaLabel: `${name}: a maze, ${maze.grid.name}` });
      const caption = this.isRace ? [element("figcaption", element("strong", name), progress)] : [];
      return { name, board: new Board(canvas, maze), replay: new Replay(maze), progress, figure: element("figure", ...caption, canvas) };
    });
    this.bars = this.clock.stretches.map(() => element("span"));
    byId("lanes").replaceChildren(...entrants.map(({ name, excuse = "" }) =>
      this.lanes.find((lane) => lane.name === name)?.figure ?? emptyLane(name, excuse)));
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
    const timeline = inputById("timeline");
    const scrub = pauseAnd(() => (clock.time = clock.duration * shareOfTimeline()));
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

  #keepStep() {
    selectStep(this.isPlaying ? undefined : this.clock.position);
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
    const afterwards = surveyOf(maze).hasLateWalls ? "Changing walls" : "Opening loops";
    const doings = [does(maze, ACT.openAll) ? "Building" : "Carving", afterwards, `Searching with ${maze.solver}`, "Tracing the path"];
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
