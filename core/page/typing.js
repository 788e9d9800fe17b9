// What the visitor has typed into the form, and has not yet sent off with Enter or by leaving the field.

import { rangeOf } from "./fields.js";
import { afterPress } from "./keys.js";

/** Stands for the text of a number field that is no number, as the browser won't say what that is. */
export const NO_NUMBER = "NaN";

/** @type {Set<HTMLInputElement>} */
const unsent = new Set();

/**
 * @param {HTMLInputElement} field
 * @param {() => void} send Called when the visitor leaves the field, or steps it with an arrow.
 * @param {() => void} enter Called at the key Enter.
 */
export function listenForTyping(field, send, enter) {
  let wasEmpty = false;
  let isKeyHeld = false;
  // A new maze may move what is being pressed away from under the pointer, so it waits for the release. It waits
  // for an arrow key that is held down too, or Back would have to pass every number on the way.
  const sendSoon = () => isKeyHeld || afterPress(send);
  const noteEmptiness = () => (wasEmpty = field.value === "");
  for (const type of ["keydown", "pointerdown", "wheel"]) field.addEventListener(type, noteEmptiness, { passive: true });
  field.addEventListener("input", (event) => {
    unsent.add(field);
    if (field.type === "number" && isFromArrow(event)) {
      correctStep(field, wasEmpty);
      sendSoon();
    }
    noteEmptiness();
  });
  field.addEventListener("keydown", ({ key, repeat, isComposing }) => {
    isKeyHeld = repeat && (key === "ArrowUp" || key === "ArrowDown");
    if (key === "Enter" && !isComposing) enter();
  });
  const finish = () => {
    isKeyHeld = false;
    sendSoon();
  };
  field.addEventListener("keyup", () => isKeyHeld && finish());
  field.addEventListener("blur", finish);
  field.addEventListener("change", sendSoon);
}

/** @param {HTMLInputElement} field */
export function isUnsent(field) {
  return unsent.has(field);
}

export function forgetTyping() {
  unsent.clear();
}

/**
 * What was typed and differs from `recipe`, as a change of the address. It then counts as sent.
 * @param {import("./supplier.js").Recipe} recipe
 * @returns {Record<string, string | null>}
 */
export function takeTyping(recipe) {
  const typed = [...unsent].map((field) => /** @type {const} */ ([field.name, typedIn(field)]));
  unsent.clear();
  return Object.fromEntries(typed.filter(([key, text]) => text !== (recipe[key] ?? null)));
}

/** @param {HTMLInputElement} field */
function typedIn({ name, value, validity }) {
  if (validity.badInput) return NO_NUMBER;
  // No text at all is a mask of its own. Any other empty field is left to the page.
  return value || (name === "mask" ? "" : null);
}

/**
 * Whether an arrow key or one of the field's own arrows caused `event`. Firefox calls that a replacement.
 * @param {Event} event
 */
function isFromArrow(event) {
  return event.isTrusted && (!(event instanceof InputEvent) || ["", "insertReplacementText"].includes(event.inputType));
}

/**
 * A browser steps an empty field from 0, though it shows the number that the page has chosen.
 * @param {HTMLInputElement} field
 * @param {boolean} wasEmpty
 */
function correctStep(field, wasEmpty) {
  const { least, most } = rangeOf(field);
  const stepped = field.valueAsNumber + (wasEmpty ? Number(field.placeholder) : 0);
  // Rounding undoes the error of adding fractions, such as 0.15 and 0.05.
  field.value = String(Number(Math.min(most, Math.max(least, stepped)).toFixed(6)));
}
