// Keys, the pad and swipes, all turned into sides.

import { byId, isSpokenFor } from "./dom.js";

const STEERING_KEYS = [["arrowup", "w", "k"], ["arrowright", "d", "l"], ["arrowdown", "s", "j"], ["arrowleft", "a", "h"]];
/** In CSS pixels. */
const SWIPE = 22;

/**
 * @param {HTMLElement} surface What is swiped.
 * @param {(side: number, isRun: boolean) => void} steer A key moves one cell; a touch runs to the next fork.
 * @param {AbortSignal} signal
 */
export function listenForSteering(surface, steer, signal) {
  addEventListener("keydown", (event) => {
    const side = STEERING_KEYS.findIndex((keys) => keys.includes(event.key.toLowerCase()));
    if (side < 0 || isSpokenFor(event)) return;
    event.preventDefault();
    steer(side, false);
  }, { signal });

  for (const button of byId("pad").querySelectorAll("button")) {
    button.addEventListener("click", () => steer(Number(button.dataset.side), true), { signal });
  }

  /** @type {PointerEvent | undefined} */
  let start;
  let lastSide = -1;
  surface.addEventListener("pointerdown", (event) => {
    [start, lastSide] = [event, -1];
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("lostpointercapture", () => (start = undefined));
  surface.addEventListener("pointermove", (event) => {
    if (!start) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < SWIPE) return;
    const side = Math.abs(dx) > Math.abs(dy) ? 2 - Math.sign(dx) : 1 + Math.sign(dy);
    if (side !== lastSide) steer(side, true);
    [start, lastSide] = [event, side];
  });
}
