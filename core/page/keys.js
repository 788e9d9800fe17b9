// Who gets a key: the page, the browser, or the control that has the focus.

import { each } from "./dom.js";

const PRESSED = "button, [type=radio], [type=checkbox]";
/** The arrows are to go on from a radio button of the class `keeps-focus`, even after a click on it. */
const LET_GO = `:is(${PRESSED}):not(.keeps-focus)`;
const TYPED = "select, input:not([type=radio], [type=checkbox], [type=range])";

let isPointing = false;
/** @type {(() => void)[] | undefined} What waits for the pointer's release, for as long as it is pressed. */
let dueAtRelease;

/** A button that was clicked keeps no focus, so that Space is still the page's. One reached by Tab does. */
export function keepKeysForPage() {
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", () => (isPointing = false), true);
  addEventListener("pointerdown", notePress, true);
  for (const type of ["pointerup", "pointercancel", "contextmenu", "keydown"]) addEventListener(type, noteRelease, true);
  addEventListener("focusin", ({ target }) => {
    if (isPointing && target instanceof HTMLElement && target.matches(LET_GO)) target.blur();
  });
  addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
  // One that had the focus before the click gets no `focusin`.
  addEventListener("click", () => isPointing && each(`${LET_GO}:focus`).forEach((control) => control.blur()));
}

/** @param {Event} event */
function notePress({ target }) {
  // The list that a `select` opens keeps the release to itself.
  if (!(target instanceof HTMLSelectElement)) dueAtRelease ??= [];
}

function noteRelease() {
  const due = dueAtRelease ?? [];
  dueAtRelease = undefined;
  for (const act of due) act();
}

/**
 * Calls `act` at once, or if the pointer is pressed, when it is released.
 * @param {() => void} act
 */
export function afterPress(act) {
  if (dueAtRelease) dueAtRelease.push(act);
  else act();
}

export function isTyping() {
  return Boolean(document.activeElement?.matches(TYPED));
}

/** Whether the user is in a field, or is going through the controls with the keyboard, so that the focus must stay. */
export function isUsingControls() {
  return isTyping() || (!isPointing && Boolean(document.activeElement?.matches("input")));
}

/**
 * Whether a key belongs to the browser, or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ key, target, ctrlKey, altKey, metaKey }) {
  const isIn = (/** @type {string} */ kind) => target instanceof HTMLElement && target.matches(kind);
  return ctrlKey || altKey || metaKey || isIn(TYPED) || (key === " " && isIn(PRESSED) && !isIn("[type=radio]:checked"));
}
