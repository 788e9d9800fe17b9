// What each colour and mark means. It lists only those that the mazes on the stage will show.

import { solidColour } from "./colour.js";
import { byId, capitalised, element } from "./dom.js";
import { swatchOfItem } from "./emblems.js";
import { ACT } from "./replay.js";
import { does, hasStack, surveyOf } from "./survey.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./colour.js").Palette} Palette
 * @typedef {[isShown: unknown, meaning: string, swatch: string, shape?: "dot" | "line" | "cross" | "diamond" | "emblem"]} Row
 */

/** Anyone may invent kinds of item, and so fill the page with them. */
const MOST_KINDS = 8;

/**
 * @param {Maze[]} mazes
 * @param {import("./scene.js").Looks} looks
 * @param {string} mode
 */
export function showLegend(mazes, looks, mode) {
  const { palette } = looks;
  /** @type {Row[]} */
  const played = [[true, "Your trail", palette.search]];
  /** @type {Row[]} */
  const rows = [
    ...(mode === "play" ? played : [...carvingRows(mazes, palette), ...solvingRows(mazes, looks, mode)]),
    ...landmarkRows(mazes, palette),
    ...solidRows(mazes, palette),
  ];
  fillLegend(mazes.length > 0 ? rows : []);
}

/** @param {Row[]} rows */
export function fillLegend(rows) {
  const shown = rows.filter(([isShown]) => isShown);
  byId("legend").replaceChildren(...shown.map(([, meaning, swatch, shape = ""]) => {
    const item = Object.assign(element("li", meaning), { className: shape });
    item.style.setProperty("--swatch", swatch);
    return item;
  }));
}

/**
 * @param {Maze[]} mazes
 * @param {Palette} palette
 * @returns {Row[]}
 */
function carvingRows(mazes, palette) {
  const has = (/** @type {number} */ act) => mazes.some((maze) => does(maze, act));
  /** @type {Row[]} */
  const groupRows = mazes.map((maze) => {
    const colours = [...surveyOf(maze).groups].map((group) => palette.sets[group - 1]);
    return [colours.length > 0, maze.groupsName || "Groups", swatchOf(colours)];
  });
  return [
    [true, "At work", palette.head, "dot"],
    [mazes.some(({ steps }) => steps), "Just worked on", palette.wake[0]],
    [mazes.some(({ steps, isTileMap }) => steps && !isTileMap), "Rock", palette.rock],
    [has(ACT.queue), "Frontier", palette.frontier],
    [mazes.some(hasStack), "Stack", palette.trail, "line"],
    [mazes.some((maze) => does(maze, ACT.trail) && !hasStack(maze)), "Trail", palette.trail, "line"],
    [has(ACT.erase), "Erased loop", palette.kept, "line"],
    [has(ACT.reject), "Wall that is kept", palette.kept, "cross"],
    [has(ACT.scan), "Scan", palette.scan, "dot"],
    ...groupRows,
    [mazes.some((maze) => surveyOf(maze).hasRegions), "Separate regions", swatchOf(palette.sets)],
  ];
}

/**
 * A race skips the search, and shows only the path that it finds.
 * @param {Maze[]} mazes
 * @param {import("./scene.js").Looks} looks
 * @param {string} mode
 * @returns {Row[]}
 */
function solvingRows(mazes, { palette, hasHeat }, mode) {
  const has = (/** @type {number} */ act) => mazes.some((maze) => does(maze, act));
  return [
    [mode !== "race" && has(ACT.visit), "Searched", palette.search],
    [mode !== "race" && has(ACT.discard), "Ruled out", palette.discarded],
    [has(ACT.walk), "Path", palette.path, "line"],
    [hasHeat, "Near to far", `linear-gradient(to right, ${palette.heat.join()})`],
  ];
}

/**
 * The entry, the exit and the items. A label needs no row, as it says what it is.
 * @param {import("./data.js").Plan[]} mazes
 * @param {Palette} palette
 * @returns {Row[]}
 */
export function landmarkRows(mazes, palette) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const item of mazes.flatMap(({ items }) => items)) {
    const { kind } = item;
    if (rows.has(kind) || kind === "label" || rows.size === MOST_KINDS) continue;
    rows.set(kind, kind === "room" ? [true, "Floor of a room", palette.room] : [true, capitalised(kind), swatchOfItem(item, palette), "emblem"]);
  }
  return [[true, "Entry", palette.entry, "dot"], [true, "Exit", palette.exit, "diamond"], ...rows.values()];
}

/**
 * A race may have both a tile map and a maze with a mask.
 * @param {Maze[]} mazes
 * @param {Palette} palette
 * @returns {Row[]}
 */
function solidRows(mazes, palette) {
  return [false, true].flatMap((isTileMap) => {
    const first = mazes.find((maze) => maze.isTileMap === isTileMap && surveyOf(maze).hasSolid);
    return first ? [[true, first.solid, solidColour(first, palette)]] : [];
  });
}

/**
 * A CSS background with a slice of each colour.
 * @param {string[]} colours
 */
function swatchOf(colours) {
  if (colours.length === 1) return colours[0];
  const slices = colours.map((colour, at) => `${colour} 0 ${100 * (at + 1) / colours.length}%`);
  return `conic-gradient(${slices.join()})`;
}
