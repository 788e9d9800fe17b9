// The fields of a live page's form, by their keys in the address.

import { each, grouped } from "./dom.js";

/** @param {string | null} key */
export function fieldNamed(key) {
  return each("#recipe [name]").find(({ name }) => name === key);
}

/** @param {HTMLInputElement} field */
export function labelOf(field) {
  return field.parentElement?.querySelector("span")?.textContent ?? "";
}

/**
 * The numbers that a field takes. The lower limit is kept in `data-least`. With a `min`, the browser would step an
 * empty field to that limit for either arrow, and the page couldn't tell up from down.
 * @param {HTMLInputElement} field
 */
export function rangeOf({ dataset, max, step }) {
  return { least: Number(dataset.least), most: max ? Number(max) : Infinity, isWhole: step === "1" };
}

/**
 * What a field of numbers needs, unless `text` is that.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
export function unmetNeed(field, text) {
  const { least, most, isWhole } = rangeOf(field);
  const number = Number(text);
  if (number >= least && number <= most && (!isWhole || /^\d+$/.test(text))) return undefined;
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${grouped(most)}`;
  return `${isWhole ? "a whole number" : "a number"} ${range}`;
}
