// What the user has chosen, as the address has it.

import { readAddress, writeAddress } from "./address.js";
import { PAGE } from "./data.js";
import { SUPPLIER } from "./supplier.js";

/**
 * @typedef {object} Selection
 * @property {string} mode
 * @property {string} algo
 * @property {string[]} race
 * @property {string} theme
 * @property {boolean} heat
 * @property {import("./supplier.js").Recipe} recipe
 * @property {string[]} lacks What the address asks for, and this page doesn't have.
 */

export const [FEWEST_RACERS, MOST_RACERS] = [2, 4];
export const DARK = matchMedia("(prefers-color-scheme: dark)");

export const CHOICES = {
  mode: SUPPLIER.algorithms.length < FEWEST_RACERS ? ["watch", "play"] : ["watch", "race", "play"],
  algo: SUPPLIER.algorithms.map(({ name }) => name),
  size: SUPPLIER.sizes,
  theme: PAGE.themes.map(({ name }) => name),
};

/**
 * Whatever the address lacks, or this page doesn't have, takes its default.
 * @returns {Selection}
 */
export function readSelection() {
  // These words ask for a fresh seed. It goes into the address, so that a link gives the same maze.
  if (SUPPLIER.live && /^(none|random|)$/i.test(readAddress().get("seed")?.trim() ?? "")) writeAddress({ seed: SUPPLIER.nextSeed({}) });
  const given = readAddress();
  /** @type {(key: keyof typeof CHOICES, usual?: string) => string} */
  const pick = (key, usual) => CHOICES[key].find((choice) => choice === given.get(key)) ?? usual ?? CHOICES[key][0];
  const racers = [...new Set(given.getAll("race"))].filter((name) => CHOICES.algo.includes(name));
  const unknown = [...given.getAll("algo"), ...given.getAll("race")].filter((name) => !CHOICES.algo.includes(name));
  const { recipe, lacks } = SUPPLIER.recipeIn(given);
  return {
    mode: pick("mode"),
    algo: pick("algo"),
    race: (racers.length < FEWEST_RACERS ? CHOICES.algo : racers).slice(0, MOST_RACERS),
    theme: pick("theme", PAGE.theme ?? (DARK.matches ? CHOICES.theme.at(-1) : undefined)),
    heat: given.has("heat") ? given.get("heat") === "true" : PAGE.heatmap,
    recipe,
    lacks: [...unknown.map((name) => `algorithm ${name}`), ...lacks],
  };
}

/**
 * What the page could not follow is dropped, as the user has now made a choice of their own.
 * @param {import("./panel.js").Change} change
 */
export function writeSelection(change) {
  const { recipe, race, algo } = readSelection();
  const given = readAddress();
  /** @type {Record<string, string | string[]>} */
  const followed = { ...recipe, algo, race };
  const kept = ["mode", "theme", "heat", "step"];
  const tidied = [...given.keys()].filter((key) => !kept.includes(key)).map((key) => [key, Object.hasOwn(followed, key) ? followed[key] : null]);
  const isLooks = Object.keys(change).every((key) => key === "theme" || key === "heat");
  writeAddress({ ...Object.fromEntries(tidied), ...(SUPPLIER.live ? recipe : {}), ...(isLooks ? {} : { step: null }), ...change });
}
