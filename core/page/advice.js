// The engine's problems in the page's own words, each with remedies that have been tried.

import { addOnsIn, isOfShape, sizesFor } from "./config.js";
import { capitalised } from "./dom.js";
import { fieldNamed, labelOf, unmetNeed } from "./fields.js";
import { filesNow, namesFile } from "./files.js";

/**
 * @typedef {import("./engine.js").Problem} Problem
 * @typedef {import("./supplier.js").Recipe} Recipe
 * @typedef {{ label: string, change: Record<string, string | null> }} Remedy A change of the address. Null takes a key out.
 *
 * @typedef {object} Complaint
 * @property {string | null} key Of the field to show it at.
 * @property {string} words
 * @property {Remedy[]} remedies
 * @property {boolean} [isOfAlgorithm] Whether another algorithm would not have it.
 */

const MOST_REMEDIES = 2;

/** @type {Remedy} */
export const SIZE_OF_PAGE = { label: "Let the page choose the size", change: { width: null, height: null, rings: null, floors: null } };
/** @type {Remedy} */
const NO_MASK = { label: "Remove the mask text", change: { mask: "", mask_invert: null } };
/** @type {Remedy} */
const NO_OUTLINE = { label: "Remove the outline", change: { outline: null } };
/** @type {Remedy} */
const SQUARES = { label: "Use the square grid", change: { grid: null } };
/** @type {Remedy} */
const MAZE_AROUND = { label: "Untick Maze inside", change: { mask_invert: null } };

/** A maze can't be made as it was asked for. */
export class Refusal extends Error {
  /** @param {Complaint[]} complaints */
  constructor(complaints) {
    super(complaints.map(({ words }) => words).join("\n"));
    this.complaints = complaints;
  }
}

/**
 * A message of the library as a sentence, without the backticks of a terminal.
 * @param {string} message
 */
export function asSentence(message) {
  const words = capitalised(message.replace(/`(.+?)`/g, "“$1”"));
  // A plugin's own words may be a whole sentence.
  return /[.!?]$/.test(words) ? words : `${words}.`;
}

/**
 * @param {Problem} problem
 * @param {string} algo
 * @param {Recipe} recipe
 * @param {(recipe: Recipe) => Promise<Problem[]>} problemsOf
 * @returns {Promise<Complaint>}
 */
export async function complaintOf(problem, algo, recipe, problemsOf) {
  if (problem.plugin) return complaintOfFault(problem.plugin, problem, recipe);
  const key = keyInAddress(problem, [algo, ...addOnsIn(recipe)]);
  /** @type {Remedy[]} */
  const remedies = [];
  for (const remedy of candidatesFor(problem, key, recipe)) {
    const entries = Object.entries({ ...recipe, ...remedy.change });
    const changed = Object.fromEntries(entries.flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
    const isChange = Object.keys(remedy.change).some((name) => changed[name] !== recipe[name]);
    if (remedies.length === MOST_REMEDIES || !isChange || remedies.some((offered) => includes(remedy, offered))) continue;
    const left = await problemsOf(changed);
    // Each further try might take as long.
    if (left.some(({ kind }) => kind === "PluginTimedOut")) break;
    if (!left.some((other) => other.plugin || isAlike(other, problem))) remedies.push(remedy);
  }
  const words = wordsFor(problem, key, recipe);
  if (problem.kind !== "Declined" || fieldNamed(key)) return { key, words, remedies };
  // An algorithm has no field, so its complaint goes to the one that stands in its way.
  const [inTheWay = null] = Object.keys(remedies[0]?.change ?? {}).filter((name) => name in recipe || (name === "mask" && !recipe.outline));
  // An algorithm can't tell an outline from a mask.
  return { key: inTheWay, words: inTheWay === "outline" ? words.replace("the mask", "the outline") : words, remedies, isOfAlgorithm: true };
}

/**
 * A plugin that has failed is not run again in search of a remedy, as it is the plugin that needs mending.
 * @param {string} name
 * @param {Problem} problem
 * @param {Recipe} recipe
 * @returns {Complaint}
 */
function complaintOfFault(name, { kind, message }, recipe) {
  const words = asSentence(`the plugin “${name}” ${kind === "WrongMaze" ? "made a wrong maze" : "failed"}: ${message}`);
  if (!addOnsIn(recipe).includes(name)) return { key: null, words, remedies: [], isOfAlgorithm: true };
  return { key: `add.${name}`, words, remedies: [unticking(name, recipe)] };
}

/**
 * @param {Record<string, string>} [larger] A size at which the mask lies clear of the outline.
 * @returns {Complaint}
 */
export function complaintOfClipping(larger) {
  const remedy = larger ? resizing(larger) : NO_OUTLINE;
  return { key: "mask", words: "The mask text runs past the outline, which cuts into its letters.", remedies: [remedy] };
}

/**
 * For a mask text that has made the page choose a size past what it animates.
 * @param {Recipe} recipe
 * @returns {Complaint}
 */
export function complaintOfLongText({ grid = "square" }) {
  const words = `On the ${grid} grid, this mask text needs a maze that is too large to animate or play.`;
  return { key: "mask", words, remedies: [grid === "square" ? NO_MASK : SQUARES] };
}

/**
 * @param {Problem} problem
 * @param {string[]} plugins The algorithm and the add-ons.
 */
function keyInAddress({ key, message }, plugins) {
  // An add-on that declines is named first in the message.
  if (key === "add") return `add.${message.split(" ")[0]}`;
  if (!key) return null;
  const scoped = plugins.map((name) => key.replace(/^options\.(?=[^.]*$)/, () => `options.${name}.`));
  return scoped.find(fieldNamed) ?? scoped[0];
}

/**
 * Whether following `remedy` means following `other` too, so that it is of no use beside that.
 * @param {Remedy} remedy
 * @param {Remedy} other
 */
function includes(remedy, other) {
  return Object.entries(other.change).every(([key, value]) => remedy.change[key] === value);
}

/**
 * A mask and an outline are laid out together, so trading the trouble with one for trouble with the other mends nothing.
 * @param {Problem} one
 * @param {Problem} other
 */
function isAlike(one, other) {
  return one.key === other.key || (isOfShape(one) && (isOfShape(other) || other.kind === "Declined"));
}

/**
 * All that might help, with the least change first.
 * @param {Problem} problem
 * @param {string | null} key
 * @param {Recipe} recipe
 * @returns {Remedy[]}
 */
function candidatesFor(problem, key, recipe) {
  const { kind } = problem;
  const sizes = sizesFor(problem).map(resizing);
  if (key?.startsWith("add.")) return candidatesForAddOn(key.slice("add.".length), recipe);
  if (kind === "Declined" && !fieldNamed(key)) {
    const options = Object.keys(recipe).filter((name) => name.startsWith("options."));
    const usualOptions = { label: "Use the usual options", change: Object.fromEntries(options.map((name) => [name, null])) };
    // With an outline the mask text is empty unless it was typed, and it must not turn into the 42.
    const noOutline = { ...NO_OUTLINE, change: { ...NO_OUTLINE.change, ...(recipe.outline && !recipe.mask ? { mask: "" } : {}) } };
    const single = [SQUARES, usualOptions, NO_MASK, noOutline, SIZE_OF_PAGE];
    const both = { label: "Use squares and no mask", change: { ...SQUARES.change, ...NO_MASK.change } };
    return [...single, both, { label: "Use a plain square maze", change: Object.assign({}, ...single.map(({ change }) => change)) }];
  }
  if (key === "mask") return [...sizes, MAZE_AROUND, NO_MASK, SIZE_OF_PAGE];
  if (key === "outline") return [...sizes, NO_OUTLINE, SQUARES, SIZE_OF_PAGE];
  const field = fieldNamed(key);
  if (!key || !field) return [SIZE_OF_PAGE];
  const usual = { label: `Reset ${labelOf(field)}`, change: { [key]: null } };
  if (kind === "Declined") return [SIZE_OF_PAGE, ...sizes, usual];
  const percent = Number(recipe[key]);
  const share = { label: `Use ${percent / 100}, for ${percent}%`, change: { [key]: String(percent / 100) } };
  if (field.max === "1" && Number.isInteger(percent) && percent > 1) return [share, usual];
  if (!(key in SIZE_OF_PAGE.change)) return [usual];
  return kind === "BadValue" ? [usual, SIZE_OF_PAGE] : [SIZE_OF_PAGE];
}

/**
 * @param {string} name Of the add-on that declines.
 * @param {Recipe} recipe
 * @returns {Remedy[]}
 */
function candidatesForAddOn(name, recipe) {
  const options = Object.keys(recipe).filter((key) => key.startsWith(`options.${name}.`));
  return [
    { label: "Use the usual options", change: Object.fromEntries(options.map((key) => [key, null])) },
    SIZE_OF_PAGE,
    unticking(name, recipe),
  ];
}

/**
 * @param {string} name Of an add-on.
 * @param {Recipe} recipe
 * @returns {Remedy}
 */
function unticking(name, recipe) {
  return { label: `Untick Add ${name}`, change: { add: addOnsIn(recipe).filter((other) => other !== name).join(" ") || null } };
}

/**
 * @param {Record<string, string>} size
 * @returns {Remedy}
 */
function resizing({ width, height, rings }) {
  if (rings) return { label: `Use ${rings} rings`, change: { rings } };
  return { label: `Make it ${width}${height ? `×${height}` : " wide"}`, change: { width, height: height || null } };
}

/**
 * @param {Problem} problem
 * @param {string | null} key
 * @param {Recipe} recipe
 */
function wordsFor({ kind, message }, key, recipe) {
  const field = fieldNamed(key);
  const need = key && key in recipe && field?.type === "number" && unmetNeed(field, recipe[key]);
  if (need) return `${capitalised(labelOf(field))} needs ${need}.`;
  // An algorithm's own advice follows its reason, and is meant for the command line.
  if (kind === "Declined") return asSentence(message.split("; ")[0]);
  const picture = field?.dataset.kind === "picture" && (recipe[field.name] ?? field.value);
  if (picture && namesFile(picture) && !filesNow().some(({ name }) => name === picture)) {
    return `This maze needs the picture “${picture}”, and a link can't carry a file. Drop it on the page, or choose it.`;
  }
  // The font for these would take the page past its limit.
  if (picture && /^text:/i.test(picture)) return "This page draws shapes and pictures, but no words. The mazehost program draws those too.";
  if (kind === "PastLimit" && key === "mask") return "The mask text is too long.";
  const isRefusedValue = message.endsWith("won't do");
  if (kind === "PastLimit" || (isRefusedValue && field?.type === "number")) return "This size has more cells than a maze can have.";
  if (isRefusedValue && field) return `${capitalised(labelOf(field))} can't be “${recipe[field.name]}”.`;
  if (kind === "Conflict" && key === "mask") return "Maze inside needs a mask text to put the maze in.";
  return asSentence(message.replace(/^it /, key === "mask" ? "the mask text " : `the ${key} `));
}
