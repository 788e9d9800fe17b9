// Colours worked out from a theme. All are written `#rrggbb`.

/** @typedef {import("./data.js").Theme} Theme */

/** For regions and groups. The first two are told apart even by those who are colour-blind. */
const SET_HUES = ["#2ec4b6", "#ff9f1c", "#9b72f2", "#6bcb77", "#f15bb5", "#4d96ff", "#f4d35e", "#f25f5c"];
/** For each key and its locks. They are those of `src/draw/emblem.rs`, so that a saved picture has the same. */
const PAIR_HUES = ["#1c64d8", "#c01f8f", "#00807a", "#a86800", "#703cd0", "#c83414", "#4a7d10", "#555f70"];

/** @param {string} colour */
function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} amount From 0 to 1.
 */
export function mix(from, to, amount) {
  const far = channels(to);
  const mixed = channels(from).map((near, at) => Math.round(near + (far[at] - near) * amount));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} count
 */
function ramp(from, to, count) {
  return Array.from({ length: count }, (_, at) => mix(from, to, at / count));
}

/**
 * The solid cells of a tile map are its walls, and those of any other maze are its mask.
 * @param {import("./data.js").Plan} maze
 * @param {Palette} palette
 */
export function solidColour({ isTileMap }, palette) {
  return isTileMap ? palette.wall : palette.mask;
}

/**
 * The colour of a cell of a finished maze, where nothing else is to be shown.
 * @param {import("./data.js").Plan} maze
 * @param {number} cell
 * @param {Palette} palette
 */
export function bareColour({ rooms }, cell, palette) {
  return rooms[cell] ? palette.room : palette.background;
}

/** @typedef {ReturnType<typeof paletteOf>} Palette */

/** @param {Theme} theme */
export function paletteOf(theme) {
  const { background, wall, head, heat } = theme;
  const isDark = channels(background).reduce((sum, channel) => sum + channel) < 384;
  const standingOut = (/** @type {string} */ hue) => (isDark ? mix(hue, "#ffffff", 0.45) : hue);
  return {
    ...theme,
    lettering: isDark ? mix(wall, "#ffffff", 0.75) : wall,
    // A dark theme's walls are hardly brighter than a coloured floor.
    wallOverColours: isDark ? mix(wall, "#ffffff", 0.65) : wall,
    rock: mix(background, wall, isDark ? 0.13 : 0.09),
    verge: mix(background, wall, isDark ? 0.36 : 0.3),
    dot: mix(background, wall, 0.35),
    frontier: mix(background, theme.path, isDark ? 0.38 : 0.55),
    trail: mix(background, head, 0.7),
    scan: mix(background, theme.path, 0.85),
    kept: isDark ? "#ff6b6b" : "#e01030",
    discarded: mix(background, wall, 0.2),
    sets: SET_HUES.map((hue) => mix(background, hue, isDark ? 0.4 : 0.6)),
    room: mix(background, wall, isDark ? 0.2 : 0.1),
    pairs: PAIR_HUES.map(standingOut),
    treasure: isDark ? "#f2be22" : "#c98a00",
    spawn: standingOut("#7a4f9e"),
    wake: ramp(mix(background, head, 0.45), background, 16),
    shades: [...ramp(heat[0], heat[1], 32), ...ramp(heat[1], heat[2], 32)],
  };
}
