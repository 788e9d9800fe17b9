// Small helpers for the document. Text only ever enters it as text.

const NOTICE_MILLISECONDS = 4000;
let noticeTimer = 0;

export const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Tells the user something briefly, on screen and through a screen reader.
 * @param {string} text
 */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MILLISECONDS);
}

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} things */
export function listed(things) {
  return new Intl.ListFormat("en-GB").format(things);
}

/**
 * Says above the maze, for as long as it holds, why that is not what was asked for.
 * @param {string} text
 */
export function warn(text) {
  byId("warning").textContent = text;
}

/** @param {string} selector */
export function each(selector) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(selector))];
}

/**
 * Fills the fieldset whose id is `name` with a button for each of `values`.
 * @param {string} name
 * @param {string} type
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {(value: string) => void} changed
 */
export function addChoices(name, type, values, label, changed) {
  for (const value of values) {
    const input = Object.assign(element("input"), { type, name, value });
    input.addEventListener("change", () => changed(value));
    byId(name).append(element("label", input, label(value)));
  }
}
