// Finds the files that were just opened their places in the selection.

import { addOnsIn } from "./config.js";
import { CHOICES, MOST_RACERS, castOf, isAskedFor, readSelection } from "./selection.js";
import { SUPPLIER } from "./supplier.js";

/** @typedef {import("./selection.js").Selection} Selection */

/**
 * What selects the files. One that is selected already, or that a link was waiting for, changes nothing, so the
 * rest of the link stays as it is.
 * @param {import("./files.js").Opened[]} files
 * @param {string[]} lacks What the page lacked before they were opened.
 * @param {string} [key] Of the field that a picture is meant for.
 * @returns {import("./selection.js").Change}
 */
export function changeFor(files, lacks, key) {
  const namesOf = (/** @type {string} */ kind) => [...new Set(files.filter((file) => file.kind === kind).map(({ name }) => name))];
  const selection = readSelection();
  const isAwaited = (/** @type {string} */ name) => lacks.includes(`algorithm ${name}`) || lacks.includes(`add-on ${name}`);
  const change = changeForPlugins(namesOf("plugin").filter((name) => !isAwaited(name)), selection);
  const addOns = addOnsIn({ add: change.add ?? selection.recipe.add });
  const keys = key ? [key] : pictureKeysOf([...castOf({ ...selection, ...change }), ...addOns]);
  const isPlaced = (/** @type {string} */ name) => keys.some((one) => selection.recipe[one] === name) || (!key && lacks.length > 0 && isAskedFor(name));
  const pictures = namesOf("picture");
  return pictures.length === 0 || pictures.some(isPlaced) ? change : { ...change, [keys[0]]: pictures[0] };
}

/**
 * @param {string[]} names
 * @param {Selection} selection
 * @returns {{ algo?: string, race?: string[], add?: string }}
 */
function changeForPlugins(names, selection) {
  const cast = castOf(selection);
  const ticked = addOnsIn(selection.recipe);
  const algorithms = names.filter((name) => CHOICES.algo.includes(name));
  const addOns = names.filter((name) => !algorithms.includes(name) && !ticked.includes(name));
  const isCast = selection.mode === "race" ? algorithms.every((name) => cast.includes(name)) : algorithms.some((name) => cast.includes(name));
  // The last racers give up their lanes.
  const rivals = cast.filter((name) => !algorithms.includes(name)).slice(0, Math.max(0, MOST_RACERS - algorithms.length));
  const race = [...rivals, ...algorithms].slice(0, MOST_RACERS);
  return {
    ...(algorithms.length === 0 || isCast ? {} : { algo: algorithms[0], ...(selection.mode === "race" ? { race } : {}) }),
    ...(addOns.length === 0 ? {} : { add: [...ticked, ...addOns].join(" ") }),
  };
}

/**
 * The keys that take a picture, with the likeliest first.
 * @param {string[]} names Of the plugins in use.
 */
function pictureKeysOf(names) {
  const inUse = [...SUPPLIER.algorithms, ...SUPPLIER.live?.addOns ?? []].filter(({ name }) => names.includes(name));
  const keysOf = (/** @type {import("./data.js").Algorithm} */ { name, options = [] }) =>
    options.filter(({ type }) => type === "picture").map((option) => `options.${name}.${option.name}`);
  return [...inUse.flatMap(keysOf), "outline"];
}
