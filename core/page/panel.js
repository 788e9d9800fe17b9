// The controls that choose, and the words and figures beside the maze.

import { PAGE } from "./data.js";
import { byId, capitalised, element, grouped, inputById, notify } from "./dom.js";
import { legendOf } from "./scene.js";
import { CHOICES, FEWEST_RACERS, MOST_RACERS, lookUp, readSelection } from "./selection.js";

/** @typedef {import("./selection.js").Selection} Selection */

/** @type {Record<string, string[]>} A heading, a line and a paragraph. */
const MODE_WORDS = {
  race: [
    "Race",
    "Pick two to four algorithms",
    "All take their steps on one clock, so the one that needs the fewest finishes first. The clock speeds up to wait for the stragglers.",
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

/** @param {(change: Partial<Selection>) => void} choose */
export function buildPanel(choose) {
  byId("title").textContent = PAGE.title;
  /** @type {[keyof typeof CHOICES, (choice: string) => string][]} */
  const groups = [["mode", capitalised], ["algo", String], ["size", (size) => size.replace("x", "×")], ["theme", capitalised]];
  for (const [key, label] of groups) addChoices(key, "radio", CHOICES[key], label, (value) => choose({ [key]: value }));
  addChoices("race", "checkbox", CHOICES.algo, String, (name) => {
    const { race } = readSelection();
    const wanted = race.includes(name) ? race.filter((other) => other !== name) : [...race, name].slice(-MOST_RACERS);
    if (wanted.length < FEWEST_RACERS) notify("A race needs two algorithms");
    choose({ race: wanted.length < FEWEST_RACERS ? race : wanted });
  });
  byId("heat").addEventListener("change", () => choose({ heat: inputById("heat").checked }));
  byId("new").addEventListener("click", () => {
    choose({ seed: CHOICES.seed[(CHOICES.seed.indexOf(readSelection().seed) + 1) % CHOICES.seed.length] });
  });
  byId("new").hidden = CHOICES.seed.length < 2;
  byId("size").hidden = CHOICES.size.length < 2;
  byId("roster").hidden = byId("another").hidden = PAGE.algorithms.flatMap(({ mazes }) => mazes).length < 2;
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {(value: string) => void} changed
 */
function addChoices(name, type, values, label, changed) {
  for (const value of values) {
    const input = Object.assign(element("input"), { type, name, value });
    input.addEventListener("change", () => changed(value));
    byId(name).append(element("label", input, label(value)));
  }
}

/**
 * @param {Selection} selection
 * @param {import("./colour.js").Palette} palette
 */
export function updatePanel(selection, palette) {
  for (const [key, value] of Object.entries(selection)) {
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(key))) {
      input.checked = [value].flat().includes(input.value);
    }
  }
  inputById("heat").checked = selection.heat;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-modes]"))) {
    part.hidden = !part.dataset.modes?.includes(selection.mode);
  }
  byId("stage").style.cssText = `--background: ${palette.background}; --lettering: ${palette.lettering}`;
  byId("legend").replaceChildren(...legendOf(palette).map(([meaning, swatch]) => {
    const item = element("li", meaning);
    item.style.setProperty("--swatch", swatch);
    return item;
  }));
  describe(selection);
}

/** @param {Selection} selection */
function describe(selection) {
  const { algorithm: { name, summary, description }, packed } = lookUp(selection.algo, selection);
  const words = MODE_WORDS[selection.mode] ?? [name, summary, description];
  ["name", "summary", "description"].forEach((id, at) => (byId(id).textContent = words[at]));
  const figures = Object.entries({ "Dead ends": packed.deadEnds, "Path length": packed.length, Steps: packed.steps });
  byId("figures").replaceChildren(...figures.map(([label, figure]) =>
    element("div", element("dt", label), element("dd", figure === null ? "–" : grouped(figure)))));
  byId("command").textContent = packed.command;
  byId("copy").hidden = !packed.command;
  byId("file").textContent = packed.hex ? "Save hex" : "Save JSON";
}

/**
 * Shows the words and the buttons that this maze's grid needs.
 * @param {import("./data.js").Maze} maze
 * @param {string} mode
 */
export function explainGrid({ grid, stairs }, mode) {
  const has = { slants: !grid.isBoxed, tunnels: grid.corridor < 1, stairs: stairs.length > 0 };
  const notes = [];
  for (const [feature, isThere] of Object.entries(has)) {
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-for=${feature}]`))) {
      part.hidden = !isThere;
    }
    if (isThere) notes.push(...GRID_WORDS[feature].slice(0, mode === "play" ? 2 : 1));
  }
  byId("note").textContent = notes.join(" ").trim();
}
