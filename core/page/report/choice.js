// The run that the visitor has asked for, and how to show it. The address follows it.

import { linkTo, takeAddress, writeAddress } from "../address.js";
import { themeFor } from "../themes.js";
import { CONTEST, REPORT } from "./contest.js";

/**
 * @typedef {{ program: number, maze: number }} RunPlace Where a run is among those of the contest.
 *
 * @typedef {object} Choice
 * @property {RunPlace} place
 * @property {string} theme
 * @property {boolean} showsShortest
 * @property {boolean} isZoomed
 * @property {number | undefined} step The one at which the replay is paused, if it is.
 * @property {string[]} lacks What a link asks for, and this report doesn't have.
 */

/** The keys of the address, as the visitor has chosen them. */
let chosenKeys = new URLSearchParams();

/**
 * Whatever was not asked for, or this report doesn't have, takes its default.
 * @returns {Choice}
 */
export function readChoice() {
  const found = {
    program: CONTEST.standings.findIndex(({ program }) => program === chosenKeys.get("program")),
    // An address names a maze by its number, from 1, as two mazes may have the same name.
    maze: REPORT.mazes.findIndex((_, at) => String(at + 1) === chosenKeys.get("maze")),
  };
  const lacked = Object.entries(found).filter(([key, index]) => index < 0 && chosenKeys.has(key));
  const step = parseInt(chosenKeys.get("step") ?? "");
  return {
    place: { program: Math.max(0, found.program), maze: Math.max(0, found.maze) },
    theme: themeFor(chosenKeys.get("theme")),
    showsShortest: chosenKeys.get("shortest") === "true",
    isZoomed: chosenKeys.get("zoom") === "true",
    step: Number.isNaN(step) ? undefined : step,
    lacks: lacked.map(([key]) => `${key} ${chosenKeys.get(key)}`),
  };
}

/** Chooses what the address has, as the page was opened, or a link or Back has changed it. */
export function chooseFromAddress() {
  chosenKeys = takeAddress();
}

/** @param {RunPlace} place */
export function chooseRun({ program, maze }) {
  chosenKeys.set("program", CONTEST.standings[program].program);
  chosenKeys.set("maze", String(maze + 1));
  chosenKeys.delete("step");
  writeAddress(chosenKeys, true);
}

/**
 * Changes how the run is shown, which Back doesn't undo.
 * @param {"theme" | "shortest" | "zoom" | "step"} key
 * @param {string | number | boolean | undefined} value
 */
export function chooseView(key, value) {
  if (value === undefined || value === false) chosenKeys.delete(key);
  else chosenKeys.set(key, String(value));
  writeAddress(chosenKeys, false);
}

/** A link to the choice as it is now, which the address may not have caught up with. */
export function linkToChoice() {
  return linkTo(chosenKeys);
}
