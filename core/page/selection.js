// What the user has chosen. It lives in the address, so that a link shares it.

import { PAGE, sizeOf } from "./data.js";

/**
 * @typedef {object} Selection
 * @property {string} mode
 * @property {string} algo
 * @property {string[]} race
 * @property {string} size
 * @property {string} seed
 * @property {string} theme
 * @property {boolean} heat
 */

export const [FEWEST_RACERS, MOST_RACERS] = [2, 4];
export const DARK = matchMedia("(prefers-color-scheme: dark)");

/** Every algorithm has a maze of each size and seed. */
export const CHOICES = {
  mode: PAGE.algorithms.length < FEWEST_RACERS ? ["watch", "play"] : ["watch", "race", "play"],
  algo: PAGE.algorithms.map(({ name }) => name),
  size: [...new Set(PAGE.algorithms[0].mazes.map(sizeOf))],
  seed: [...new Set(PAGE.algorithms[0].mazes.map(({ seed }) => seed))],
  theme: PAGE.themes.map(({ name }) => name),
};

/**
 * Whatever the address lacks, or this page doesn't have, takes its default.
 * @returns {Selection}
 */
export function readSelection() {
  const given = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: keyof typeof CHOICES, usual?: string) => string} */
  const pick = (key, usual) => CHOICES[key].find((choice) => choice === given.get(key)) ?? usual ?? CHOICES[key][0];
  const racers = [...new Set(given.getAll("race"))].filter((name) => CHOICES.algo.includes(name));
  return {
    mode: pick("mode"),
    algo: pick("algo"),
    race: (racers.length < FEWEST_RACERS ? CHOICES.algo : racers).slice(0, MOST_RACERS),
    size: pick("size", CHOICES.size[(CHOICES.size.length - 1) >> 1]),
    seed: pick("seed"),
    theme: pick("theme", PAGE.theme ?? (DARK.matches ? CHOICES.theme.at(-1) : undefined)),
    heat: given.has("heat") ? given.get("heat") === "true" : PAGE.heatmap,
  };
}

/** @param {Partial<Selection>} change */
export function writeSelection(change) {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(change)) {
    given.delete(key);
    for (const each of [value].flat()) given.append(key, String(each));
  }
  history.replaceState(null, "", `#${given}`);
}

/**
 * @param {string} name
 * @param {Selection} selection
 */
export function lookUp(name, { size, seed }) {
  const algorithm = PAGE.algorithms[CHOICES.algo.indexOf(name)];
  const [packed] = algorithm.mazes.filter((maze) => sizeOf(maze) === size && maze.seed === seed);
  return { algorithm, packed };
}
