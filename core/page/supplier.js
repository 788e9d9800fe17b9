// Where the mazes come from: recordings of any plugin, or the engine, which makes them here.

import { PAGE } from "./data.js";
import { warn } from "./dom.js";
import { startLive } from "./live.js";
import { recordings } from "./recordings.js";

/**
 * @typedef {import("./scene.js").Looks & { isSolved: boolean }} SavedLooks
 * @typedef {import("./files.js").Opened} Opened
 * @typedef {Record<string, string>} Recipe All that decides a maze but its algorithm.
 *
 * @typedef {object} Supplied
 * @property {string} name Of its algorithm.
 * @property {import("./data.js").Facts} facts
 * @property {import("./data.js").Maze} [maze] Unless it is too large to animate.
 * @property {string[]} notices
 * @property {import("./advice.js").Complaint[]} [complaints] What is amiss with it, though it could be made.
 * @property {string[]} formats Those that `file` takes.
 * @property {(format: string, looks: SavedLooks, signal?: AbortSignal) => Promise<Blob>} file
 *
 * @typedef {object} LiveChoices
 * @property {import("./data.js").Algorithm[]} addOns
 * @property {string[]} grids
 * @property {string[]} solvers
 * @property {import("./config.js").UsualSizes} usualSizes
 * @property {(kind: Opened["kind"], fileName: string, bytes: Uint8Array, signal?: AbortSignal) => Promise<Opened>} open Adds a
 * file to what may be chosen. It fails with an `EngineError` if the file is of no use.
 *
 * @typedef {object} Supplier
 * @property {import("./data.js").Algorithm[]} algorithms
 * @property {LiveChoices} [live] What else there is to choose, if anything may be chosen.
 * @property {string[]} sizes Those of its recordings.
 * @property {(address: URLSearchParams) => { recipe: Recipe, lacks: string[] }} recipeIn
 * @property {(recipe: Recipe) => string} nextSeed
 * @property {(recipe: Recipe) => string} placeOf Which of its mazes that is, if they can be counted.
 * @property {(name: string, recipe: Recipe, signal?: AbortSignal, cast?: string[]) => Promise<Supplied>} supply The cast
 * is all the algorithms on the stage. It fails with a `Refusal` if the maze can't be made.
 */

/**
 * @param {Error} error
 * @returns {never}
 */
function explain(error) {
  warn("This browser could not start the page's engine. It needs WebAssembly and workers.");
  throw error;
}

if (!("DecompressionStream" in window)) {
  warn("This browser is too old for the page, which needs Safari 16.4, Firefox 121 or Chrome 117.");
  throw new Error("this browser has no DecompressionStream");
}

/** @type {Supplier} */
export const SUPPLIER = PAGE.engine ? await startLive(PAGE.engine).catch(explain) : recordings();
