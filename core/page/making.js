// Has the engine make the maze of a recipe, at a size that suits it, or finds out what would help.

import { Refusal, complaintOf, complaintOfClipping, complaintOfLongText } from "./advice.js";
import { SIZE_KEYS, configOf, fitted, sizeClearOfOutline, usualSizeOf } from "./config.js";
import { EngineError, parsed } from "./engine.js";

/**
 * @typedef {import("./config.js").Config} Config
 * @typedef {import("./supplier.js").Recipe} Recipe
 * @typedef {(request: Record<string, Config>) => Promise<import("./engine.js").Bytes>} Ask
 *
 * @typedef {object} Sizing
 * @property {import("./config.js").UsualSizes} usualSizes
 * @property {string[]} sizers Those algorithms on the stage that choose their own size.
 *
 * @typedef {object} Made
 * @property {Config} config The one that gave it.
 * @property {import("./data.js").Packed} maze Only its facts, if it has no `grid`.
 * @property {import("./grid.js").PackedGrid} [grid] Unless it is too large to animate.
 * @property {string[]} notices
 * @property {import("./advice.js").Complaint[]} complaints
 */

/**
 * @param {Ask} ask
 * @param {string} algo
 * @param {Recipe} recipe
 * @param {Sizing} sizing
 * @returns {Promise<Made>}
 * @throws {Refusal}
 */
export async function make(ask, algo, recipe, sizing) {
  /** @param {Recipe} one */
  const unfitted = async (one) => configOf(algo, one, await openSize(ask, one, sizing));
  /** @param {Recipe} one */
  const configFor = async (one) => fitted(await unfitted(one), one, (check) => problemsIn(ask({ check })));
  /** @type {(config: Config) => Promise<Made>} */
  const makeOrRefuse = async (config) => {
    const answer = ask({ maze: config });
    const complaints = [];
    for (const problem of await problemsIn(answer)) {
      // Only carving shows whether an algorithm declines. Checking is enough for the rest, and is quick at any size.
      const request = problem.kind === "Declined" ? "try" : "check";
      complaints.push(await complaintOf(problem, algo, recipe, async (changed) => problemsIn(ask({ [request]: await configFor(changed) }))));
    }
    if (complaints.length > 0) throw new Refusal(complaints);
    return { config, complaints, ...parsed(await answer) };
  };

  const made = await makeOrRefuse(await configFor(recipe));
  // The page has raised the size to fit the mask. Any other size was typed, or is the usual one of its grid, outline or algorithm.
  const usual = await unfitted(recipe);
  const wasFitted = SIZE_KEYS.every((key) => !recipe[key]) && SIZE_KEYS.some((key) => made.config[key] !== usual[key]);
  if (!made.grid) return wasFitted ? { ...made, complaints: [complaintOfLongText(recipe)] } : made;

  const clips = (/** @type {Config} */ config) => ask({ clips: config }).then(parsed, () => true);
  const hasMaskInOutline = recipe.outline && recipe.mask?.trim() && recipe.mask_invert !== "true";
  if (!hasMaskInOutline || !await clips(made.config)) return made;
  const larger = await sizeClearOfOutline(made.config, parseInt(made.maze.size), clips);
  // An outline's usual size is not raised unasked, or a link of release 1.1 would give another maze.
  return larger && wasFitted ? makeOrRefuse({ ...made.config, ...larger }) : { ...made, complaints: [complaintOfClipping(larger)] };
}

/**
 * The size that stands in for any that was not typed. A race is fair only at one size, so its lanes share the largest.
 * @param {Ask} ask
 * @param {Recipe} recipe
 * @param {Sizing} sizing
 * @returns {Promise<Config>}
 */
async function openSize(ask, recipe, { usualSizes, sizers }) {
  const deciding = Object.entries(recipe).filter(([key]) => key === "grid" || key.startsWith("options."));
  /** @type {Record<string, number>[]} */
  const sizes = [];
  for (const algo of recipe.outline ? [] : sizers) {
    const answer = ask({ size: { ...Object.fromEntries(deciding), algo } });
    // Whatever is wrong is told when the maze is made.
    if ((await problemsIn(answer)).length === 0) sizes.push(parsed(await answer));
  }
  if (sizes.length === 0) return usualSizeOf(recipe, usualSizes);
  // An algorithm that is raced at another's size may need that to be even, as a contest maze does.
  const unit = sizes.length > 1 ? 2 : 1;
  const largest = (/** @type {string} */ key) => unit * Math.ceil(Math.max(...sizes.map((size) => size[key])) / unit);
  return Object.fromEntries(Object.keys(sizes[0]).map((key) => [key, String(largest(key))]));
}

/**
 * The problems that an answer fails with, or none.
 * @param {Promise<unknown>} answer
 * @returns {Promise<import("./engine.js").Problem[]>}
 */
function problemsIn(answer) {
  return answer.then(() => [], (error) => (error instanceof EngineError ? error.problems : Promise.reject(error)));
}
