// From a recipe to the keys of a config, with a size wherever the visitor has left that to the page.

import { PAGE } from "./data.js";

/**
 * @typedef {import("./engine.js").Problem} Problem
 * @typedef {import("./supplier.js").Recipe} Recipe
 * @typedef {Record<string, string>} Config
 * @typedef {Record<string, number[]>} UsualSizes The columns and the rows of each grid, or its rings.
 */

/** The keys that not every grid takes, such as `width` and `rings`. */
export const GRID_KEYS = Object.values(PAGE.gridKeys).flat();
export const SIZE_KEYS = ["width", "height", "rings"];

/** A long name gets no more rows than this for the sake of its looks, so that its maze can still be animated. */
const MOST_ROOMY_HEIGHT = 100;
/** The sizes that are tried for an outline that cuts off its mask, as multiples of its own. */
const GROWTHS = [1.25, 1.5, 2, 2.5, 3];

/**
 * Whether `grid` has a use for `key`. A name that is no grid's counts as the default, and is left for the engine to judge.
 * @param {string} grid
 * @param {string} key
 */
export function gridTakes(grid, key) {
  const own = PAGE.gridKeys[Object.hasOwn(PAGE.gridKeys, grid) ? grid : "square"];
  return own.includes(key) || !GRID_KEYS.includes(key);
}

/**
 * The names of the add-ons, in the order in which they run.
 * @param {Recipe} recipe
 */
export function addOnsIn({ add = "" }) {
  return [...new Set(add.match(/[^\s,]+/g))];
}

/**
 * The name of the plugin that `key` is an option of, if it is one. That name may have dots of its own.
 * @param {string} key
 */
export function pluginOfKey(key) {
  return /^options\.(.+)\.[^.]*$/s.exec(key)?.[1];
}

/**
 * The size of a maze whose visitor has left that open, and whose algorithm has none of its own.
 * @param {Recipe} recipe
 * @param {UsualSizes} usualSizes
 * @returns {Config}
 */
export function usualSizeOf({ grid = "square", outline }, usualSizes) {
  const [columns = "", rows = ""] = outline ? [] : (usualSizes[grid] ?? []);
  return { width: String(columns), height: String(rows) };
}

/**
 * @param {string} algo
 * @param {Recipe} recipe
 * @param {Config} usualSize For each part of the size that `recipe` leaves open.
 * @returns {Config}
 */
export function configOf(algo, { mask, ...rest }, usualSize) {
  const size = Object.fromEntries(Object.entries(usualSize).map(([key, usual]) => [key, rest[key] || usual]));
  const text = mask === "42" ? mask : `text:${mask}`;
  const own = Object.entries({ ...rest, ...size }).filter(([key]) => gridTakes(rest.grid ?? "square", key));
  return {
    ...Object.fromEntries(own),
    ...(mask === undefined ? {} : { mask: mask.trim() ? text : "none" }),
    ...(rest.add ? { add: addOnsIn(rest).join() } : {}),
    algo,
  };
}

/** @param {Problem} problem */
export function isOfShape({ key }) {
  return key === "mask" || key === "outline";
}

/**
 * The ways to mend a problem that change only the size.
 * @param {Problem} problem
 */
export function sizesFor({ changes }) {
  return changes.filter((change) => Object.keys(change).every((key) => SIZE_KEYS.includes(key)));
}

/**
 * `config` with a size in which its mask and its outline fit, as far as `recipe` leaves the size open.
 * A link without a size relies on this to give the same maze, so the sizes that it chooses must never change.
 * @param {Config} config
 * @param {Recipe} recipe
 * @param {(config: Config) => Promise<Problem[]>} problemsOf
 */
export async function fitted(config, recipe, problemsOf) {
  const openKeys = SIZE_KEYS.filter((key) => !recipe[key] && gridTakes(recipe.grid ?? "square", key));
  const hasShape = recipe.mask || recipe.outline || recipe.mask_invert;
  if (openKeys.length === 0 || !hasShape) return config;
  const misfitOf = async (/** @type {Config} */ tried) => (await problemsOf(tried)).find(isOfShape);
  const misfit = await misfitOf(config);
  const least = misfit && sizesFor(misfit).at(0);
  for (const size of least ? [roomier(least, recipe), least] : []) {
    const sides = openKeys.filter((key) => size[key]).map((key) => [key, size[key]]);
    const tried = { ...config, ...Object.fromEntries(sides) };
    if (!await misfitOf(tried)) return tried;
  }
  return config;
}

/**
 * The least size for a long name is a flat strip, with little maze above and below it.
 * @param {Config} least
 * @param {Recipe} recipe
 * @returns {Config}
 */
function roomier(least, recipe) {
  if (!least.width || recipe.mask_invert === "true") return least;
  const height = Math.min(Math.round(Number(least.width) / 3), MOST_ROOMY_HEIGHT);
  return { ...least, height: String(Math.max(Number(least.height), height)) };
}

/**
 * A larger size at which the outline of `config` doesn't cut off its mask, if there is one.
 * @param {Config} config
 * @param {number} across Its width, or its rings.
 * @param {(config: Config) => Promise<boolean>} clips
 * @returns {Promise<Config | undefined>}
 */
export async function sizeClearOfOutline(config, across, clips) {
  for (const growth of GROWTHS) {
    const grown = String(Math.round(across * growth));
    // An empty height follows from the outline.
    /** @type {Config} */
    const size = gridTakes(config.grid, "rings") ? { rings: grown } : { width: grown, height: "" };
    if (!await clips({ ...config, ...size })) return size;
  }
  return undefined;
}
