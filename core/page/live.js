// The supplier that makes any maze on the spot, and writes its files, with the engine.

import { PAGE, inflate, unpack } from "./data.js";
import { Engine } from "./engine.js";

/** @typedef {import("./supplier.js").Recipe} Recipe */

/** The keys that not every grid takes, such as `width` and `rings`. */
const GRID_KEYS = Object.values(PAGE.gridKeys).flat();
const COMMON_KEYS = ["grid", "seed", "outline", "mask", "mask_invert", "loops", "braid", "solver"];
/** @type {Record<string, string>} */
const FILE_TYPES = { png: "image/png", svg: "image/svg+xml", pdf: "application/pdf", json: "application/json", hex: "text/plain" };

/** @param {Uint8Array} bytes */
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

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
 * The keys of a config that a recipe stands for.
 * @param {string} algo
 * @param {Recipe} recipe
 * @param {Record<string, number[]>} usualSizes The columns and the rows of each grid.
 */
function configOf(algo, { width, height, mask, ...rest }, usualSizes) {
  const grid = rest.grid ?? "square";
  const [columns = "", rows = ""] = rest.outline ? [] : (usualSizes[grid] ?? []);
  const size = { width: width || String(columns), height: height || String(rows) };
  const text = mask === "42" ? mask : `text:${mask}`;
  const own = Object.entries({ ...rest, ...size }).filter(([key]) => gridTakes(grid, key));
  return { ...Object.fromEntries(own), ...(mask === undefined ? {} : { mask: mask.trim() ? text : "none" }), algo };
}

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
  // The second saves files, so that choosing another maze doesn't end a save.
  const [maker, saver] = [new Engine(module), new Engine(module)];
  /** @type {{ algorithms: import("./data.js").Algorithm[], grids: string[], solvers: string[], usualSizes: Record<string, number[]> }} */
  const { algorithms, usualSizes, ...live } = parsed(await maker.ask("choices"));
  const options = algorithms.flatMap(({ name, options: own = [] }) => own.map((option) => `options.${name}.${option.name}`));
  const keys = [...COMMON_KEYS, ...GRID_KEYS, ...options];
  return {
    algorithms,
    live,
    sizes: [],
    recipeIn(address) {
      // A recorded page's links have a size.
      const [, width, height] = /^(\d+)x(\d+)$/.exec(address.get("size") ?? "") ?? [];
      const given = Object.fromEntries([...address].filter(([key]) => keys.includes(key)));
      return { recipe: { ...(width ? { width, height } : {}), ...given }, lacks: [] };
    },
    nextSeed: () => String(Math.floor(Math.random() * 1e9)),
    placeOf: () => "",
    async supply(name, recipe, signal) {
      const config = configOf(name, recipe, usualSizes);
      const { maze: facts, grid, notices } = parsed(await maker.ask({ maze: config }, signal));
      return {
        name,
        facts,
        notices,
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
