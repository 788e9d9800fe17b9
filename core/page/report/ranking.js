// The ranked table. Under each program is a badge for each of its runs, which chooses that run.

import { byId, element } from "../dom.js";
import { isUsingControls } from "../keys.js";
import { readChoice } from "./choice.js";
import { CONTEST, IS_OF_MICE } from "./contest.js";
import { PROGRAM_LABELS, numeral } from "./labels.js";
import { VERDICTS, badgeOf, verdictOf } from "./verdicts.js";

/**
 * @typedef {import("./choice.js").RunPlace} RunPlace
 * @typedef {[heading: string, meaning: string, textOf: (standing: import("./contest.js").Standing, index: number) => string]} Column
 */

/** @type {Column[]} */
const COLUMNS = [
  ["#", "Place", ({ place }) => String(place)],
  ["Program", "", (_, index) => PROGRAM_LABELS[index]],
  ["Solved", "", ({ solved, runs }) => `${solved}/${runs}`],
  ["Shortest", "Paths that were as short as can be", ({ shortest }) => String(shortest)],
  IS_OF_MICE
    ? ["Score", "The mean score. Lower is better", ({ score }) => numeral(score, 2)]
    : ["Mark", "From 0 to 100. Higher is better", ({ mark }) => numeral(mark, 2)],
  ["Time", "In seconds", ({ seconds }) => numeral(seconds, 2)],
];
const PROGRAM_COLUMN = 1;

/** @type {HTMLInputElement[][]} By program, and then by maze. */
const runButtons = [];

/** @param {(place: RunPlace) => void} choose */
export function buildRanking(choose) {
  byId("headings").append(...COLUMNS.map(([heading, title]) => Object.assign(element("th", heading), { title, scope: "col" })));
  CONTEST.standings.forEach((standing, program) => {
    const cells = COLUMNS.map(([, , textOf], at) => element(at === PROGRAM_COLUMN ? "th" : "td", textOf(standing, program)));
    Object.assign(cells[PROGRAM_COLUMN], { scope: "row", title: standing.program });
    cells[PROGRAM_COLUMN].addEventListener("click", () => runButtons[program][readChoice().place.maze].click());
    runButtons.push(CONTEST.runs[program].map((run, maze) => runButton(run, { program, maze }, choose)));
    byId("table").append(element("tbody", element("tr", ...cells), rowOfBadges(program)));
  });
  listVerdicts();
}

/**
 * The buttons are one group, so Tab passes them all at once, and Left and Right go from maze to maze.
 * @param {import("./contest.js").Run} run
 * @param {RunPlace} place
 * @param {(place: RunPlace) => void} choose
 */
function runButton(run, place, choose) {
  const ariaLabel = `${run.program}, ${run.maze}: ${VERDICTS[verdictOf(run)].words}`;
  const button = Object.assign(element("input"), { type: "radio", name: "run", className: "keeps-focus", ariaLabel });
  button.addEventListener("change", () => choose(place));
  // On a phone the replay lies below the table. Only a pointer scrolls to it, as a keyboard would lose its place.
  button.addEventListener("click", () => isUsingControls() || byId("theatre").scrollIntoView({ block: "nearest" }));
  button.addEventListener("keydown", (event) => {
    const rowsDown = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!rowsDown) return;
    event.preventDefault();
    const program = place.program + rowsDown;
    if (!runButtons[program]) return;
    runButtons[program][place.maze].focus();
    choose({ program, maze: place.maze });
  });
  return button;
}

/** @param {number} program */
function rowOfBadges(program) {
  const strip = Object.assign(element("div"), { className: "strip" });
  runButtons[program].forEach((button, maze) => {
    const badge = badgeOf(verdictOf(CONTEST.runs[program][maze]));
    strip.append(Object.assign(element("label", button, badge), { title: button.ariaLabel }));
  });
  return element("tr", Object.assign(element("td", strip), { colSpan: COLUMNS.length }));
}

/** Says what each badge means, if any run has it. */
function listVerdicts() {
  const met = new Set(CONTEST.runs.flat().map(verdictOf));
  const all = /** @type {import("./verdicts.js").Verdict[]} */ (Object.keys(VERDICTS));
  byId("outcomes").append(...all.filter((verdict) => met.has(verdict)).map((verdict) =>
    element("li", badgeOf(verdict), VERDICTS[verdict].words)));
}

/**
 * Marks the run's badge, and scrolls the table to it. The page itself stays where it is.
 * @param {RunPlace} place
 */
export function markInRanking({ program, maze }) {
  const button = runButtons[program][maze];
  button.checked = true;
  const sight = byId("runs").getBoundingClientRect();
  const badge = (button.parentElement ?? button).getBoundingClientRect();
  const headings = byId("headings").getBoundingClientRect();
  const isInSight = badge.top >= sight.top + headings.height && badge.bottom <= sight.bottom;
  if (!isInSight) byId("runs").scrollTop += (badge.top + badge.bottom - sight.top - sight.bottom) / 2;
}
