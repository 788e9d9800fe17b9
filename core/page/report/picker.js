// The two lists above the replay, which choose a program and a maze by name.

import { byId } from "../dom.js";
import { CONTEST } from "./contest.js";
import { MAZE_LABELS, PROGRAM_LABELS } from "./labels.js";
import { VERDICTS, verdictOf } from "./verdicts.js";

/** @typedef {import("./choice.js").RunPlace} RunPlace */

const PROGRAM_LIST = /** @type {HTMLSelectElement} */ (byId("program"));
const MAZE_LIST = /** @type {HTMLSelectElement} */ (byId("maze"));

/** @param {(place: RunPlace) => void} choose */
export function buildPicker(choose) {
  for (const list of [PROGRAM_LIST, MAZE_LIST]) {
    list.addEventListener("change", () => choose({ program: PROGRAM_LIST.selectedIndex, maze: MAZE_LIST.selectedIndex }));
  }
}

/**
 * Each item has the sign of the run that it would lead to. Its name comes first, so that typing finds it.
 * @param {RunPlace} place
 */
export function markInPicker({ program, maze }) {
  const signOf = (/** @type {import("./contest.js").Run} */ run) => VERDICTS[verdictOf(run)].sign;
  relabel(PROGRAM_LIST, CONTEST.runs.map((runs, at) => `${PROGRAM_LABELS[at]} ${signOf(runs[maze])}`), program);
  relabel(MAZE_LIST, CONTEST.runs[program].map((run, at) => `${MAZE_LABELS[at]} ${signOf(run)}`), maze);
}

/**
 * @param {HTMLSelectElement} list
 * @param {string[]} labels
 * @param {number} chosen
 */
function relabel(list, labels, chosen) {
  list.length = labels.length;
  labels.forEach((label, at) => (list.options[at].text = label));
  list.selectedIndex = chosen;
}
