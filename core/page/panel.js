// The controls that choose, and the words and figures beside the maze.

import { PAGE } from "./data.js";
import { addChoices, byId, capitalised, each, element, grouped, inputById, notify } from "./dom.js";
import { showChosenSize, updateRecipe } from "./recipe.js";
import { CHOICES, FEWEST_RACERS, MOST_RACERS, readSelection } from "./selection.js";
import { SUPPLIER } from "./supplier.js";
import { dressStage } from "./themes.js";

/**
 * @typedef {import("./selection.js").Selection} Selection
 * @typedef {import("./supplier.js").Supplied} Supplied
 */

/** @type {Record<string, string[]>} A heading, a line and a paragraph. */
const MODE_WORDS = {
  race: [
    "Race",
    "Pick two to four algorithms",
    "A step is one thing done to one cell or wall: carving, moving, backing up, queueing, scanning, colouring, or trying a wall that stays. All step on one clock, so the fewest steps win. The clock speeds up to wait for the stragglers.",
  ],
  play: [
    "Play",
    "Steer the slime to the diamond",
    "Use the arrow keys, WASD or hjkl. A swipe, a tap or click on the way to go, or a button of the pad slides it on to the next fork. The timer starts with your first move.",
  ],
};

/** @type {Record<string, string[]>} What there is to see, and how to play it. */
const GRID_WORDS = {
  slants: ["", "Each key takes the passage that leads most nearly its way. For slanting ones, use Q ↖, E ↗, Z ↙ and C ↘, or the number pad."],
  tunnels: ["Where two passages cross, one goes under the other.", "Keep straight on to take a bridge or a tunnel."],
  stairs: [
    "Stairs lead up ▲ or down ▼ to the same place on the next floor.",
    "Take them with Page Up and Page Down, R and F, or a tap on the slime.",
  ],
};

/** @param {import("./main.js").Choose} choose */
export function buildPanel(choose) {
  byId("mode").hidden = false;
  /** @type {[keyof typeof CHOICES, (choice: string) => string][]} */
  const groups = [["mode", capitalised], ["size", (size) => size.replace("x", "×")], ["theme", capitalised]];
  for (const [key, label] of groups) addChoices(key, "radio", CHOICES[key], label, (value) => choose({ [key]: value }));
  listAlgorithms(choose);
  byId("heat").addEventListener("change", () => choose({ heat: inputById("heat").checked }));
  byId("new").addEventListener("click", () => choose({ seed: SUPPLIER.nextSeed(readSelection().recipe) }));
  byId("new").hidden = !SUPPLIER.live && !SUPPLIER.placeOf(readSelection().recipe);
  byId("size").hidden = CHOICES.size.length < 2;
  byId("roster").hidden = byId("another").hidden = !SUPPLIER.live && PAGE.algorithms.flatMap(({ mazes }) => mazes).length < 2;
}

/**
 * Offers the algorithms that the page has now.
 * @param {import("./main.js").Choose} choose
 */
export function listAlgorithms(choose) {
  for (const chip of each("#roster label")) chip.remove();
  addChoices("algo", "radio", CHOICES.algo, String, (algo) => choose({ algo }));
  addChoices("race", "checkbox", CHOICES.algo, String, (name) => {
    const { race } = readSelection();
    const wanted = race.includes(name) ? race.filter((other) => other !== name) : [...race, name];
    if (wanted.length >= FEWEST_RACERS && wanted.length <= MOST_RACERS) return choose({ race: wanted });
    notify(wanted.length < FEWEST_RACERS ? "A race needs two algorithms" : "A race has four lanes. Untick one first");
    for (const box of each("#race input")) box.checked = race.includes(box.value);
  });
}

/**
 * @param {Selection} selection
 * @param {import("./colour.js").Palette} palette
 */
export function updatePanel(selection, palette) {
  for (const [key, value] of Object.entries({ ...selection, size: selection.recipe.size })) {
    const inputs = each(`fieldset#${key} input`);
    // In Play the arrows steer, so each choice is a group of its own, which Tab reaches.
    for (const input of inputs) input.name = selection.mode === "play" ? `${key}-${input.value}` : key;
    for (const input of inputs) input.checked = [value].flat().includes(input.value);
  }
  inputById("heat").checked = selection.heat;
  for (const part of each("[data-modes]")) part.hidden = !part.dataset.modes?.includes(selection.mode);
  document.body.dataset.mode = selection.mode;
  dressStage(palette);
  byId("place").textContent = SUPPLIER.placeOf(selection.recipe);
  const { name, summary, description } = SUPPLIER.algorithms[CHOICES.algo.indexOf(selection.algo)];
  const words = MODE_WORDS[selection.mode] ?? [name, summary, description];
  ["name", "summary", "description"].forEach((id, at) => (byId(id).textContent = words[at]));
  updateRecipe(selection);
  revealChosenChip(byId(selection.mode === "race" ? "race" : "algo"));
}

/**
 * On a phone the algorithms are one row that scrolls. This brings the first that is chosen into sight, unless one is.
 * @param {HTMLElement} row
 */
function revealChosenChip(row) {
  const sight = row.getBoundingClientRect();
  const chips = each(`#${row.id} label:has(:checked)`).map((chip) => chip.getBoundingClientRect());
  if (chips.length === 0 || chips.some(({ left, right }) => left >= sight.left && right <= sight.right)) return;
  row.scrollLeft += (chips[0].left + chips[0].right - sight.left - sight.right) / 2;
}

/**
 * The figures of a maze, and all else that depends on it.
 * @param {Supplied | undefined} supplied
 * @param {string} mode
 */
export function describe(supplied, mode) {
  const { facts, maze, notices = [] } = supplied ?? {};
  // The figure beside a drawn path is that path's own.
  const drawn = maze && mode !== "play" ? maze.found : facts?.length;
  const figures = Object.entries({
    "Dead ends": facts?.deadEnds,
    "Path length": drawn,
    ...(drawn === facts?.length ? {} : { Shortest: facts?.length }),
    Steps: maze?.steps,
  });
  byId("figures").replaceChildren(...figures.map(([label, figure]) =>
    element("div", element("dt", label), element("dd", typeof figure === "number" ? grouped(figure) : "–"))));
  byId("command").textContent = facts?.command ?? "";
  byId("copy").hidden = !facts?.command;
  for (const button of each("[data-format]")) button.hidden = !supplied?.formats.includes(button.dataset.format ?? "");
  byId("note").textContent = [...notices, ...(maze ? explainGrid(maze, mode) : [])].join(" ").trim();
  showChosenSize(facts);
}

/**
 * Shows the buttons that this maze's grid needs, and returns the words.
 * @param {import("./data.js").Maze} maze
 * @param {string} mode
 */
function explainGrid({ grid, stairs }, mode) {
  const has = { slants: !grid.isBoxed, tunnels: grid.corridor < 1, stairs: stairs.length > 0 };
  const notes = [];
  for (const [feature, isThere] of Object.entries(has)) {
    for (const part of each(`[data-for=${feature}]`)) part.hidden = !isThere;
    if (isThere) notes.push(...GRID_WORDS[feature].slice(0, mode === "play" ? 2 : 1));
  }
  return notes;
}
