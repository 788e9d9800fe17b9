// Who gets a key: the page, the browser, or the control that has the focus.

import { each } from "./dom.js";

const PRESSED = "button, [type=radio], [type=checkbox]";
const TYPED = "select, input:not([type=radio], [type=checkbox], [type=range])";

let isPointing = false;

/** A button that was clicked keeps no focus, so that Space is still the page's. One reached by Tab does. */
export function keepKeysForPage() {
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", () => (isPointing = false), true);
  addEventListener("focusin", ({ target }) => {
    if (isPointing && target instanceof HTMLElement && target.matches(PRESSED)) target.blur();
  });
  addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
  // One that had the focus before the click gets no `focusin`.
  addEventListener("click", () => isPointing && each(`:is(${PRESSED}):focus`).forEach((control) => control.blur()));
}

/** Whether the user is going through the controls with the keyboard, where taking the focus would trap them. */
export function isUsingControls() {
  return !isPointing && Boolean(document.activeElement?.matches("input, select"));
}

/**
 * Whether a key belongs to the browser, or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ key, target, ctrlKey, altKey, metaKey }) {
  const isIn = (/** @type {string} */ kind) => target instanceof HTMLElement && target.matches(kind);
  return ctrlKey || altKey || metaKey || isIn(TYPED) || (key === " " && isIn(PRESSED) && !isIn("[type=radio]:checked"));
}
