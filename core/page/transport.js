// The controls that play, pause, step and scrub a clock, and set its speed. Their markup is `transport.html`.

import { CALM, byId, element, grouped, inputById } from "./dom.js";
import { isSpokenFor } from "./keys.js";

/**
 * @typedef {{ step?: number, share?: number }} Pause Where a show starts paused: at a step, or at a share of its timeline.
 *
 * @typedef {object} Watcher
 * @property {() => void} wake Asks for a frame.
 * @property {(step: number | undefined) => void} keepStep Is told the step at which the user has paused, or of none.
 */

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

function chosenSpeed() {
  return 2 ** inputById("speed").valueAsNumber;
}

export class Transport {
  /**
   * @param {import("./clock.js").Clock} clock
   * @param {Pause} pause
   * @param {Watcher} watcher
   * @param {AbortSignal} signal Ends this clock's hold on the controls.
   */
  constructor(clock, { step, share }, watcher, signal) {
    this.clock = clock;
    this.watcher = watcher;
    this.isPlaying = !CALM.matches && step === undefined && share === undefined;
    if (!this.isPlaying) clock.position = step ?? Infinity;
    if (share !== undefined) {
      clock.time = clock.duration * share;
      watcher.keepStep(clock.position);
    }
    this.bars = clock.stretches.map(() => element("span"));
    byId("phases").replaceChildren(...this.bars);
    this.#listen(signal);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const { clock } = this;
    const toggle = () => {
      if (clock.isOver) clock.time = 0;
      this.#setPlaying(!this.isPlaying);
    };
    const back = () => this.pauseAt(clock.position - 1);
    const forward = () => this.pauseAt(clock.position + 1);
    const scrub = () => {
      clock.time = clock.duration * shareOfTimeline();
      this.#setPlaying(false);
    };
    byId("timeline").addEventListener("input", scrub, { signal });
    byId("speed").addEventListener("input", this.watcher.wake, { signal });
    for (const [id, act] of Object.entries({ toggle, back, forward })) byId(id).addEventListener("click", act, { signal });
    addEventListener("keydown", (event) => {
      const act = { " ": toggle, ",": back, ".": forward }[event.key];
      if (!act || isSpokenFor(event)) return;
      event.preventDefault();
      act();
    }, { signal });
  }

  /** @param {number} step */
  pauseAt(step) {
    this.clock.position = step;
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.watcher.keepStep(isPlaying ? undefined : this.clock.position);
    this.watcher.wake();
  }

  /**
   * Moves the clock on, unless it is paused.
   * @param {number} seconds
   */
  advance(seconds) {
    if (this.isPlaying) this.clock.time += seconds * chosenSpeed();
    this.isPlaying &&= !this.clock.isOver;
  }

  /**
   * Brings the controls up to date.
   * @param {string} phase What is going on.
   */
  show(phase) {
    const { clock } = this;
    const count = `step ${grouped(clock.position)} of ${grouped(clock.last)}`;
    const timeline = inputById("timeline");
    const speed = chosenSpeed();
    timeline.valueAsNumber = Number(timeline.max) * (clock.isOver ? 1 : clock.time / clock.duration);
    timeline.ariaValueText = `${phase}, ${count}`;
    byId("phase").textContent = phase;
    byId("count").textContent = count;
    byId("times").textContent = byId("speed").ariaValueText = speed < 1 ? `1/${1 / speed}×` : `${speed}×`;
    byId("toggle").ariaLabel = this.isPlaying ? "Pause" : "Play";
    clock.stretches.forEach(({ from, seconds }, at) => {
      this.bars[at].style.cssText = `flex: ${seconds / clock.duration}; --done: ${100 * (clock.time - from) / seconds}%`;
    });
  }
}
