// Keeps the mazes that are shown in step with the selection.

import { Refusal } from "./advice.js";
import { omissionsOf } from "./captions.js";
import { revealComplaint, showComplaints } from "./complaints.js";
import { byId, each, warn } from "./dom.js";
import { filesNow } from "./files.js";
import { Frames } from "./frames.js";
import { Game } from "./game.js";
import { showLegend } from "./legend.js";
import { describe, updatePanel } from "./panel.js";
import { CHOICES, castOf, markRefused, readSelection } from "./selection.js";
import { Show } from "./show.js";
import { Still } from "./still.js";
import { SUPPLIER } from "./supplier.js";
import { paletteNamed } from "./themes.js";
import { listenForEarlyPause } from "./transport.js";

/**
 * @typedef {import("./selection.js").Selection} Selection
 * @typedef {import("./supplier.js").Supplied} Supplied
 * @typedef {{ name: string, supplied?: Supplied, refusal?: Refusal }} Entrant An algorithm, with its maze or why it has none.
 *
 * @typedef {object} Staging The making and the showing of one selection's mazes.
 * @property {string} key The same for any selection of the same mazes.
 * @property {AbortController} controller Ends it.
 * @property {Promise<Entrant[] | undefined>} shown Its entrants once they are shown, or nothing if it was ended before.
 */

/** @type {Staging | undefined} */
let staging;
/** @type {Show | Game | Still | undefined} */
let activity;
/** @type {import("./scene.js").Looks} */
let currentLooks;

const stageFrames = new Frames((seconds) => activity?.frame(seconds, currentLooks) ?? false);

export function requestFrame() {
  stageFrames.request();
}

export function looksOnStage() {
  return currentLooks;
}

/** Gives up what is shown or being made, so that the next refresh starts afresh. */
export function endStaging() {
  staging?.controller.abort();
  staging = undefined;
  activity = undefined;
}

/**
 * Shows the selection, and returns whether it still is the selection by then, with a maze.
 * The mazes are made only if they are others than before.
 */
export async function refresh() {
  const selection = readSelection();
  const { mode, recipe, theme, heat } = selection;
  currentLooks = { palette: paletteNamed(theme), hasHeat: heat };
  updatePanel(selection, currentLooks.palette);
  const names = castOf(selection);
  const key = JSON.stringify([mode, names, Object.entries(recipe).sort()]);
  if (key !== staging?.key) {
    endStaging();
    const controller = new AbortController();
    staging = { key, controller, shown: makeAndShow(names, selection, controller.signal) };
  }
  const own = staging;
  const entrants = await own.shown;
  if (!entrants || own !== staging) return false;
  showLegend(entrants.flatMap(({ supplied }) => supplied?.maze ?? []), currentLooks, mode);
  requestFrame();
  return activity !== undefined;
}

/**
 * The maze that is selected now, once it is made, even if another is selected meanwhile.
 * @returns {Promise<Supplied>}
 * @throws {Refusal}
 */
export async function selectedMaze() {
  const { algo, recipe } = readSelection();
  const [entrant] = await staging?.shown ?? [];
  if (entrant?.refusal) throw entrant.refusal;
  return entrant?.supplied ?? SUPPLIER.supply(algo, recipe);
}

/**
 * @param {string[]} names
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
async function makeAndShow(names, selection, signal) {
  const [main] = each("main");
  main.setAttribute("aria-busy", "true");
  const pause = { step: selection.step };
  const making = new AbortController();
  listenForEarlyPause(pause, making.signal);
  /** @type {Entrant[]} */
  const entrants = await Promise.all(names.map((name) => SUPPLIER.supply(name, selection.recipe, signal, names).then(
    (supplied) => ({ name, supplied }),
    (error) => ({ name, refusal: error instanceof Refusal ? error : new Refusal([{ key: null, words: String(error), remedies: [] }]) }),
  )));
  making.abort();
  if (signal.aborted) return undefined;
  activity = activityFor(entrants, selection.mode, pause, signal);
  explainStage(entrants, selection);
  activity?.frame(0, currentLooks);
  main.setAttribute("aria-busy", "false");
  return entrants;
}

/**
 * Clears the stage, and sets it for `entrants`.
 * @param {Entrant[]} entrants
 * @param {string} mode
 * @param {import("./transport.js").Pause} pause
 * @param {AbortSignal} signal
 */
function activityFor(entrants, mode, pause, signal) {
  const first = entrants.find(({ supplied }) => supplied)?.supplied;
  const moving = entrants.flatMap(({ name, supplied }) => (supplied?.maze ? [{ name, maze: supplied.maze }] : []));
  describe(first, mode);
  byId("result").hidden = byId("standings").hidden = true;
  byId("lanes").replaceChildren();
  byId("caption").textContent = "";
  byId("omissions").textContent = mode === "play" ? "" : omissionsOf(moving);
  byId("theatre").classList.toggle("idle", moving.length === 0);
  if (!first) return undefined;
  if (!first.maze) return new Still(first, mode === "play", signal);
  if (mode === "play") return new Game(first.maze, requestFrame, signal);
  const lanes = entrants.map(({ name, supplied, refusal }) => ({ name, maze: supplied?.maze, excuse: refusal?.message }));
  return new Show(lanes, pause, requestFrame, signal);
}

/**
 * Says why the stage shows less than was asked for, if it does.
 * @param {Entrant[]} entrants
 * @param {Selection} selection
 */
function explainStage(entrants, { lacks, mode, algo }) {
  // Every racer has the same complaint about a wrong setting.
  const all = entrants.flatMap(({ refusal, supplied }) => refusal?.complaints ?? supplied?.complaints ?? []);
  const complaints = all.filter(({ words }, at) => all.findIndex((other) => other.words === words) === at);
  // A file that has taken the name of the first algorithm may be the very one that fails.
  const usual = CHOICES.algo.find((name) => !filesNow().some((file) => file.name === name)) ?? algo;
  const another = mode === "race" || algo === usual ? [] : [{ label: `Use ${usual}`, change: { algo: usual } }];
  showComplaints(complaints.map((one) => (one.isOfAlgorithm ? { ...one, remedies: [...one.remedies, ...another] } : one)));
  if (activity) {
    warn(wordsForLacks(lacks).join("\n"));
    return;
  }
  warn([...wordsForLacks(lacks), ...complaints.map(({ words }) => words)].join("\n"));
  markRefused();
  revealComplaint();
}

/**
 * A line about what a link asks for in vain, or none.
 * @param {string[]} lacks
 */
function wordsForLacks(lacks) {
  if (lacks.length === 0) return [];
  // All that a live page can lack is a plugin.
  const plea = SUPPLIER.live ? " A link can't carry a plugin, so drop its .wasm file here, or press Open a file." : "";
  return [`The link asks for ${lacks.join(" and ")}, which this page doesn't have. It shows another maze.${plea}`];
}
