// Keys, the pad, swipes and taps, all turned into moves.

import { byId } from "./dom.js";
import { isSpokenFor } from "./keys.js";

/**
 * @typedef {import("./grid.js").Xy} Xy
 * @typedef {{ heading: Xy } | { climb: number }} Move A way across the screen, or up (1) or down (-1) the stairs.
 */

/** @type {Record<string, Move & { keys: string[] }>} By the names of the pad's buttons. */
const MOVES = {
  north: { heading: [0, -1], keys: ["arrowup", "w", "k", "8"] },
  northeast: { heading: [1, -1], keys: ["e", "u", "9"] },
  east: { heading: [1, 0], keys: ["arrowright", "d", "l", "6"] },
  southeast: { heading: [1, 1], keys: ["c", "n", "3"] },
  south: { heading: [0, 1], keys: ["arrowdown", "s", "j", "2"] },
  southwest: { heading: [-1, 1], keys: ["z", "b", "1"] },
  west: { heading: [-1, 0], keys: ["arrowleft", "a", "h", "4"] },
  northwest: { heading: [-1, -1], keys: ["q", "y", "7"] },
  upstairs: { climb: 1, keys: ["pageup", "r", "<"] },
  downstairs: { climb: -1, keys: ["pagedown", "f", ">"] },
};
/** In CSS pixels. */
const SWIPE = 22;
/** The cosine of 44°: two ways that differ by less count as one. */
export const ALIKE = 0.72;

/**
 * The cosine of the angle between two ways.
 * @param {Xy} one
 * @param {Xy} other
 */
export function likeness(one, other) {
  return (one[0] * other[0] + one[1] * other[1]) / Math.hypot(...one) / Math.hypot(...other);
}

/**
 * @param {HTMLElement} surface What is swiped and tapped.
 * @param {(move: Move, isRun: boolean) => void} steer A key moves one cell; a touch runs to the next fork.
 * @param {(pixel: Xy) => void} tap
 * @param {boolean} isOpenFloor Whether nearly every cell is a fork, so that a long drag must take many runs.
 * @param {AbortSignal} signal
 */
export function listenForSteering(surface, steer, tap, isOpenFloor, signal) {
  // A move that this grid lacks has no button, and its keys are left to the browser.
  const buttons = [...byId("pad").querySelectorAll("button")].filter(({ hidden }) => !hidden);
  const moves = buttons.map(({ dataset }) => MOVES[dataset.move ?? ""]);
  buttons.forEach((button, at) => button.addEventListener("click", () => steer(moves[at], true), { signal }));
  addEventListener("keydown", (event) => {
    const move = moves.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!move || isSpokenFor(event)) return;
    event.preventDefault();
    steer(move, false);
  }, { signal });

  /** @type {PointerEvent | undefined} */
  let start;
  /** @type {Xy | undefined} */
  let swiped;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    [start, swiped] = [event, undefined];
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointerup", ({ offsetX, offsetY }) => {
    if (start && !swiped) tap([offsetX * devicePixelRatio, offsetY * devicePixelRatio]);
  });
  surface.addEventListener("lostpointercapture", () => (start = undefined));
  surface.addEventListener("pointermove", (event) => {
    if (!start) return;
    /** @type {Xy} */
    const heading = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(...heading) < SWIPE) return;
    start = event;
    if (!isOpenFloor && swiped && likeness(heading, swiped) > ALIKE) return;
    swiped = heading;
    steer({ heading }, true);
  });
}
