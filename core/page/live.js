// The supplier that makes any maze on the spot, and writes its files, with the engine.

import { asSentence } from "./advice.js";
import { GRID_KEYS, addOnsIn } from "./config.js";
import { inflate, unpack } from "./data.js";
import { Engine, parsed } from "./engine.js";
import { make } from "./making.js";

/**
 * @typedef {import("./data.js").Algorithm} Algorithm
 * @typedef {import("./config.js").UsualSizes} UsualSizes
 */

const COMMON_KEYS = ["grid", "seed", "outline", "mask", "mask_invert", "loops", "braid", "solver"];
/** @type {Record<string, string>} */
const FILE_TYPES = { png: "image/png", svg: "image/svg+xml", pdf: "application/pdf", json: "application/json", hex: "text/plain" };

/**
 * @param {string} format
 * @param {import("./supplier.js").SavedLooks} looks
 */
function looksOf(format, { palette, hasHeat, isSolved }) {
  const paper = /^..-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
  return { format, solution: String(isSolved), heatmap: String(hasHeat), ...(format === "pdf" ? { paper } : { theme: palette.name }) };
}

/**
 * @param {string} packed The engine.
 * @returns {Promise<import("./supplier.js").Supplier>}
 */
export async function startLive(packed) {
  const module = await WebAssembly.compile(await inflate(packed));
  const maker = new Engine(module);
  // It keeps its last maze for the next file, and choosing another maze doesn't end its work.
  const saver = new Engine(module);
  /** @type {{ algorithms: Algorithm[], addOns: Algorithm[], grids: string[], solvers: string[], usualSizes: UsualSizes }} */
  const { algorithms, addOns, grids: gridNames, solvers, usualSizes } = parsed(await maker.ask("choices"));
  const options = [...algorithms, ...addOns].flatMap(({ name, options: own = [] }) => own.map((option) => `options.${name}.${option.name}`));
  const keys = [...COMMON_KEYS, ...GRID_KEYS, ...options];
  return {
    algorithms,
    live: { addOns, grids: gridNames, solvers, usualSizes },
    sizes: [],
    recipeIn(address) {
      // A recorded page's links have a size.
      const [, width, height] = /^(\d+)x(\d+)$/.exec(address.get("size") ?? "") ?? [];
      const given = Object.fromEntries([...address].filter(([key]) => keys.includes(key)));
      const asked = addOnsIn({ add: address.getAll("add").join() });
      const isKnown = (/** @type {string} */ name) => addOns.some((addOn) => addOn.name === name);
      const add = asked.filter(isKnown).join(" ");
      return {
        recipe: { ...(width ? { width, height } : {}), ...given, ...(add ? { add } : {}) },
        lacks: asked.filter((name) => !isKnown(name)).map((name) => `add-on ${name}`),
      };
    },
    nextSeed: () => String(Math.floor(Math.random() * 1e9)),
    placeOf: () => "",
    async supply(name, recipe, signal, cast = [name]) {
      // A maze that is not for the stage can't be given up and may take hours, so nothing must wait behind it.
      const engine = signal ? maker : new Engine(module);
      const sizers = algorithms.filter((one) => one.hasOwnSize && cast.includes(one.name)).map((one) => one.name);
      const making = make((request) => engine.ask(request, signal), name, recipe, { usualSizes, sizers });
      const { config, maze: facts, grid, notices, complaints } = await making.finally(() => engine === maker || engine.stop());
      return {
        name,
        facts,
        notices: notices.map(asSentence),
        complaints,
        maze: grid && await unpack(facts, grid),
        formats: [...(facts.kind === "square" ? ["hex"] : []), "json", "svg", "png", "pdf"],
        async file(format, looks, shown) {
          const request = { file: { ...config, ...looksOf(format, looks) } };
          return new Blob([await (shown ? maker : saver).ask(request, shown)], { type: FILE_TYPES[format] });
        },
      };
    },
  };
}
