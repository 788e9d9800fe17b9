// The themes that a page offers, and the one that it starts in.

import { paletteOf } from "./colour.js";
import { PAGE } from "./data.js";
import { byId } from "./dom.js";

export const DARK = matchMedia("(prefers-color-scheme: dark)");
export const THEME_NAMES = PAGE.themes.map(({ name }) => name);

/**
 * The theme that is asked for, if the page has it. Otherwise the page's own, or one that suits the system.
 * @param {string | null} wanted
 */
export function themeFor(wanted) {
  const usual = PAGE.theme ?? THEME_NAMES[DARK.matches ? THEME_NAMES.length - 1 : 0];
  return THEME_NAMES.find((name) => name === wanted) ?? usual;
}

/** @param {string} theme */
export function paletteNamed(theme) {
  return paletteOf(PAGE.themes[THEME_NAMES.indexOf(theme)]);
}

/**
 * Gives what lies around the canvas the colours of the maze.
 * @param {import("./colour.js").Palette} palette
 */
export function dressStage(palette) {
  byId("stage").style.cssText = `--background: ${palette.background}; --lettering: ${palette.lettering}`;
  // The colours of items are chosen to show on the maze, whose theme may be dark on a light page.
  document.body.style.setProperty("--backdrop", palette.background);
}
