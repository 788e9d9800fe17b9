// What the visitor has asked for. It is kept here alone: the controls, the stage and the address all follow it.

import { linkTo, takeAddress, writeAddress } from "./address.js";
import { addOnsIn, pluginOfKey } from "./config.js";
import { PAGE } from "./data.js";
import { filesFor, filesNow } from "./files.js";
import { SUPPLIER } from "./supplier.js";
import { THEME_NAMES, themeFor } from "./themes.js";

/**
 * @typedef {object} Selection
 * @property {string} mode
 * @property {string} algo
 * @property {string[]} race
 * @property {string} theme
 * @property {boolean} heat
 * @property {import("./supplier.js").Recipe} recipe
 * @property {string[]} lacks What a link asks for, and this page doesn't have.
 * @property {number | undefined} step The one at which the animation is paused, if it is.
 *
 * @typedef {Record<string, string | string[] | boolean | null>} Change Of keys in the address. Null takes one out.
 */

export const [FEWEST_RACERS, MOST_RACERS] = [2, 4];

export const CHOICES = {
  mode: SUPPLIER.algorithms.length < FEWEST_RACERS ? ["watch", "play"] : ["watch", "race", "play"],
  get algo() {
    return SUPPLIER.algorithms.map(({ name }) => name);
  },
  size: SUPPLIER.sizes,
  theme: THEME_NAMES,
};

/** The keys that change how the mazes look, and not which they are. */
const LOOKS_KEYS = ["theme", "heat"];
/** The address follows a run of steps only at its start, and when it has rested for this long. */
const REST_MILLISECONDS = 120;

let asked = new URLSearchParams();
/** Whether what is asked for could not be made, and so is not worth going Back to. */
let wasRefused = false;
let restTimer = 0;

/**
 * Whatever was not asked for, or this page doesn't have, takes its default.
 * @returns {Selection}
 */
export function readSelection() {
  /** @type {(key: keyof typeof CHOICES) => string} */
  const pick = (key) => CHOICES[key].find((choice) => choice === asked.get(key)) ?? CHOICES[key][0];
  const racers = [...new Set(asked.getAll("race"))].filter((name) => CHOICES.algo.includes(name));
  const unknown = [...new Set([...asked.getAll("algo"), ...asked.getAll("race")])].filter((name) => !CHOICES.algo.includes(name));
  const { recipe, lacks } = SUPPLIER.recipeIn(asked);
  const step = parseInt(asked.get("step") ?? "");
  return {
    mode: pick("mode"),
    algo: pick("algo"),
    race: (racers.length < FEWEST_RACERS ? CHOICES.algo : racers).slice(0, MOST_RACERS),
    theme: themeFor(asked.get("theme")),
    heat: asked.has("heat") ? asked.get("heat") === "true" : PAGE.heatmap,
    recipe,
    lacks: [...unknown.map((name) => `algorithm ${name}`), ...lacks],
    step: Number.isNaN(step) ? undefined : step,
  };
}

/**
 * The algorithms on the stage.
 * @param {Selection} selection
 */
export function castOf({ mode, race, algo }) {
  return mode === "race" ? race : [algo];
}

/** The opened files that the selected mazes are made from. */
export function filesInUse() {
  const selection = readSelection();
  const cast = castOf(selection);
  const owners = [undefined, ...cast, ...addOnsIn(selection.recipe)];
  // A recipe keeps the options of the algorithms that were chosen before.
  const recipe = Object.fromEntries(Object.entries(selection.recipe).filter(([key]) => owners.includes(pluginOfKey(key))));
  return [...new Set(cast.flatMap((algo) => filesFor({ ...recipe, algo }, filesNow())))];
}

/**
 * Whether any key has this value, be it one that the page has no use for yet.
 * @param {string} value
 */
export function isAskedFor(value) {
  return [...asked.values()].includes(value);
}

/** A link to the selection as it is now, which the address may not have caught up with. */
export function linkToSelection() {
  return linkTo(asked);
}

/** Selects what the address has, as the page was opened, or a link or Back has changed it. */
export function followAddress() {
  stopResting();
  asked = takeAddress();
  wasRefused = false;
  if (fixSeed()) writeAddress(asked, false);
}

/** @param {Change} change */
export function changeSelection(change) {
  // Back is to find the maze before at the step at which it was left.
  if (restTimer) writeAddress(asked, false);
  stopResting();
  dropUnknownKeys();
  const isAnotherMaze = Object.keys(change).some((key) => !LOOKS_KEYS.includes(key));
  applyChange(isAnotherMaze ? { step: null, ...change } : change);
  fixSeed();
  writeAddress(asked, isAnotherMaze && !wasRefused);
  if (isAnotherMaze) wasRefused = false;
}

export function markRefused() {
  wasRefused = true;
}

/** @param {number | undefined} step The one at which the animation is paused, if it is. */
export function selectStep(step) {
  applyChange({ step: step === undefined ? null : String(step) });
  if (!restTimer) writeAddress(asked, false);
  stopResting();
  restTimer = setTimeout(() => {
    stopResting();
    writeAddress(asked, false);
  }, REST_MILLISECONDS);
}

function stopResting() {
  clearTimeout(restTimer);
  restTimer = 0;
}

/** @param {Change} change */
function applyChange(change) {
  for (const [key, value] of Object.entries(change)) {
    asked.delete(key);
    for (const one of [value ?? []].flat()) asked.append(key, String(one));
  }
}

/** Puts a fresh seed in place of the words that ask for one, so that a link gives the same maze. Returns whether it did. */
function fixSeed() {
  const isWanted = Boolean(SUPPLIER.live) && /^(none|random|)$/i.test(asked.get("seed")?.trim() ?? "");
  if (isWanted) applyChange({ seed: SUPPLIER.nextSeed({}) });
  return isWanted;
}

/** What a link asked for in vain is forgotten once the visitor makes a choice of their own. */
function dropUnknownKeys() {
  const { recipe, race, algo } = readSelection();
  /** @type {Record<string, string | string[]>} */
  const inUse = { ...recipe, algo, race };
  const others = [...asked.keys()].filter((key) => !["mode", "step", ...LOOKS_KEYS].includes(key));
  const tidied = others.map((key) => [key, Object.hasOwn(inUse, key) ? inUse[key] : null]);
  applyChange({ ...Object.fromEntries(tidied), ...(SUPPLIER.live ? recipe : {}) });
}
