// The supplier of the mazes that `mazehost web` recorded. Every algorithm has one of each size and seed.

import { PAGE, inflate, unpack } from "./data.js";
import { snapshot } from "./snapshot.js";

/** What a link from a live page may hold, and no recording can follow. */
const LIVE_KEYS = ["width", "height", "rings", "floors", "crossings", "mask", "mask_invert", "outline", "loops", "braid", "add"];

/** @returns {import("./supplier.js").Supplier} */
export function recordings() {
  const { mazes } = PAGE.algorithms[0];
  const sizes = [...new Set(mazes.map(({ size }) => size))];
  const seeds = [...new Set(mazes.map(({ seed }) => seed))];
  return {
    algorithms: PAGE.algorithms,
    sizes,
    recipeIn(address) {
      /** @type {Record<string, string[]>} */
      const held = { size: sizes, seed: seeds, grid: [mazes[0].kind], solver: [mazes[0].solver] };
      const asked = [...address].filter(([key]) => Object.hasOwn(held, key) || LIVE_KEYS.includes(key));
      const lacked = asked.filter(([key, value]) => !held[key]?.includes(value));
      const recipe = {
        size: sizes.find((size) => size === address.get("size")) ?? sizes[(sizes.length - 1) >> 1],
        seed: seeds.find((seed) => seed === address.get("seed")) ?? seeds[0],
      };
      return { recipe, lacks: lacked.map((pair) => pair.join(" ")) };
    },
    nextSeed: ({ seed }) => seeds[(seeds.indexOf(seed) + 1) % seeds.length],
    placeOf: ({ seed }) => (seeds.length > 1 ? `${seeds.indexOf(seed) + 1} of ${seeds.length}` : ""),
    async supply(name, { size, seed }) {
      const own = PAGE.algorithms.filter((algorithm) => algorithm.name === name).flatMap((algorithm) => algorithm.mazes);
      const [packed] = own.filter((one) => one.size === size && one.seed === seed);
      const maze = await unpack(packed, PAGE.grids[packed.grid]);
      /** @type {Record<string, string | undefined>} */
      const texts = { hex: packed.hex, json: packed.json };
      return {
        name,
        maze,
        facts: maze,
        notices: [],
        formats: [...Object.keys(texts).filter((format) => texts[format]), "png"],
        file: async (format, looks) => (format === "png" ? snapshot(maze, looks) : new Blob([await inflate(texts[format] ?? "")])),
      };
    },
  };
}
