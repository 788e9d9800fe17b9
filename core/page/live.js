// The supplier that makes any maze on the spot, and writes its files, with the engine.

import { asSentence } from "./advice.js";
import { GRID_KEYS, addOnsIn } from "./config.js";
import { inflate, unpack } from "./data.js";
import { Engine, parsed, requestToOpen } from "./engine.js";
import { filesFor, filesNow, keepFile, pictureName } from "./files.js";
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
  /** @type {{ plugins: Algorithm[], grids: string[], solvers: string[], usualSizes: UsualSizes }} */
  const { plugins: shipped, grids: gridNames, solvers, usualSizes } = parsed(await maker.ask("choices"));
  /** A plugin that is opened comes last, unless it takes the place of one with its name. */
  const plugins = new Map(shipped.map((plugin) => [plugin.name, plugin]));
  const algorithms = () => [...plugins.values()].filter(({ isAddOn }) => !isAddOn);

  /** @type {import("./supplier.js").LiveChoices["open"]} */
  async function open(kind, fileName, bytes, signal) {
    /** @type {import("./files.js").Opened} */
    const file = { kind, name: pictureName(fileName), fileName, bytes };
    // It is tried apart from the stage, which goes on meanwhile, and keeps any good file of the same name.
    const trier = new Engine(module);
    const answer = await trier.ask(requestToOpen(file), signal, [], bytes).finally(() => trier.stop());
    if (kind === "plugin") {
      /** @type {Algorithm} */
      const plugin = parsed(answer);
      plugins.set(plugin.name, plugin);
      Object.assign(file, { name: plugin.name, replacesShipped: shipped.some(({ name }) => name === plugin.name) });
    }
    keepFile(file);
    return file;
  }

  return {
    get algorithms() {
      return algorithms();
    },
    live: {
      get addOns() {
        return [...plugins.values()].filter(({ isAddOn }) => isAddOn);
      },
      grids: gridNames,
      solvers,
      usualSizes,
      open,
    },
    sizes: [],
    recipeIn(address) {
      // A recorded page's links have a size.
      const [, width, height] = /^(\d+)x(\d+)$/.exec(address.get("size") ?? "") ?? [];
      const options = [...plugins.values()].flatMap(({ name, options: own = [] }) => own.map((option) => `options.${name}.${option.name}`));
      const keys = [...COMMON_KEYS, ...GRID_KEYS, ...options];
      const given = Object.fromEntries([...address].filter(([key]) => keys.includes(key)));
      const asked = addOnsIn({ add: address.getAll("add").join() });
      const isKnown = (/** @type {string} */ name) => plugins.get(name)?.isAddOn;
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
      const sizers = algorithms().filter((one) => one.hasOwnSize && cast.includes(one.name)).map((one) => one.name);
      const files = filesNow();
      /** @type {import("./making.js").Ask} */
      const ask = (request) => engine.ask(request, signal, filesFor(Object.values(request)[0], files));
      const making = make(ask, name, recipe, { usualSizes, sizers });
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
          return new Blob([await (shown ? maker : saver).ask(request, shown, filesFor(config, files))], { type: FILE_TYPES[format] });
        },
      };
    },
  };
}
