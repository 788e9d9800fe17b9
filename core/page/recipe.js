// The form in which a live page's maze is described. Each field is named for its key in the address.

import { addOnsIn, gridTakes } from "./config.js";
import { byId, capitalised, each, element } from "./dom.js";
import { fieldNamed } from "./fields.js";
import { filesNow, namesFile } from "./files.js";
import { castOf, readSelection } from "./selection.js";
import { SUPPLIER } from "./supplier.js";
import { NO_NUMBER, isUnsent, listenForTyping } from "./typing.js";

/** How many presses of an arrow take an option from its least value to its greatest, unless it is a whole number. */
const STEPS_OF_A_RANGE = 20;

/** @type {(field: HTMLInputElement) => void} Makes a field choose what it holds. */
let connectField;

/**
 * @param {import("./main.js").Choose} choose
 * @param {() => void} sendTyping
 */
export function buildRecipe(choose, sendTyping) {
  const { live } = SUPPLIER;
  const form = byId("recipe");
  if (!live) return form.remove();
  byId("grid").append(...live.grids.map((grid) => new Option(capitalised(grid), grid)));
  byId("solver").append(...live.solvers.map((solver) => new Option(solver)));
  form.addEventListener("input", offerSaving);
  form.addEventListener("submit", (event) => event.preventDefault());
  connectField = (field) => {
    const { name, type } = field;
    if (field.dataset.kind === "picture") field.parentElement?.after(pickerFor(field));
    const enter = () => {
      // In Play the next keys are for the maze.
      if (readSelection().mode === "play") field.blur();
      choose({});
    };
    if (type === "text" || type === "number") listenForTyping(field, sendTyping, enter);
    else if (isSwitchOfAddOn(field)) field.addEventListener("change", () => choose({ add: tickedAddOns() }));
    else field.addEventListener("change", () => choose({ [name]: type === "checkbox" ? field.checked : field.value || null }));
  };
  each("#recipe [name]").forEach(connectField);
  listOptions();
}

/** Gives the form a field for each option of the plugins that the page has now, and a switch for each add-on. */
export function listOptions() {
  const { live, algorithms } = SUPPLIER;
  for (const part of each("#recipe :is(.option, .option ~ .pick, .add-on)")) part.remove();
  /** @param {import("./data.js").Algorithm} plugin */
  const fieldsOf = ({ name, options = [] }) => options.map((option) => fieldFor(name, option));
  byId("recipe").append(...algorithms.flatMap(fieldsOf), ...(live?.addOns ?? []).flatMap((addOn) => [switchFor(addOn), ...fieldsOf(addOn)]));
  each("#recipe :is(.option, .add-on) [name]").forEach(connectField);
}

/**
 * The button that asks for a file for a picture's field. `dropping.js` listens to it.
 * @param {HTMLInputElement} field
 */
function pickerFor(field) {
  const words = field.name === "outline" ? "Outline from a file…" : "Picture from a file…";
  const picker = Object.assign(element("button", words), { type: "button", className: "pick" });
  picker.dataset.key = field.name;
  return picker;
}

/**
 * Lists the opened pictures after a field's shapes, and any that a link names and the page is waiting for.
 * @param {HTMLInputElement} field
 * @param {string} chosen
 */
function listPictures(field, chosen = "") {
  const opened = filesNow().filter(({ kind }) => kind === "picture").map(({ name }) => name);
  const names = [...new Set([...opened, ...(namesFile(chosen) ? [chosen] : [])])];
  const group = field.querySelector("optgroup");
  if (names.join("/") === [...group?.children ?? []].map(({ textContent }) => textContent).join("/")) return;
  group?.remove();
  // An option that has no value of its own would lose a name's double spaces.
  if (names.length > 0) field.append(Object.assign(element("optgroup", ...names.map((name) => new Option(name, name))), { label: "Files" }));
}

/** @param {HTMLInputElement} field */
function isSwitchOfAddOn({ name }) {
  return name.startsWith("add.");
}

function tickedAddOns() {
  return each("#recipe input:checked").filter(isSwitchOfAddOn).map(({ value }) => value).join(" ") || null;
}

/** @param {import("./data.js").Algorithm} addOn */
function switchFor({ name, summary }) {
  const box = Object.assign(element("input"), { type: "checkbox", name: `add.${name}`, value: name });
  return Object.assign(element("label", box, element("span", `Add ${name}`)), { className: "add-on", title: summary });
}

/** A picture may be any of the shapes that an outline may be. */
function shapeNames() {
  return each("[name=outline] > option").map(({ value }) => value).filter(Boolean);
}

/** A refusal takes the Save buttons away. What is being typed may mend it, and must be saved without Enter too. */
function offerSaving() {
  const buttons = each("[data-format]");
  if (buttons.every(({ hidden }) => hidden)) buttons.forEach((button) => (button.hidden = false));
}

/**
 * @param {string} algo Or an add-on.
 * @param {import("./data.js").Option} option
 */
function fieldFor(algo, { name, help, type, default: usual, min, max, choices: declared }) {
  const choices = type === "picture" ? [...new Set([String(usual), ...shapeNames()])] : declared;
  const control = choices ? element("select", ...choices.map((choice) => new Option(choice || "none", choice))) : element("input");
  if (type === "bool") Object.assign(control, { type: "checkbox", defaultChecked: usual });
  if (min !== undefined && max !== undefined) {
    Object.assign(control, { type: "number", max, step: type === "integer" ? 1 : (max - min) / STEPS_OF_A_RANGE });
    control.dataset.least = String(min);
  }
  if (!choices) Object.assign(control, { placeholder: usual });
  control.dataset.kind = type;
  control.name = `options.${algo}.${name}`;
  const field = element("label", element("span", name === algo ? name : `${algo}: ${name}`), control, element("small", capitalised(help)));
  Object.assign(field, { className: "option" }).dataset.algo = algo;
  return field;
}

/** @param {import("./selection.js").Selection} selection */
export function updateRecipe(selection) {
  const { recipe, mode } = selection;
  const grid = recipe.grid ?? "square";
  const cast = castOf(selection);
  const addOns = addOnsIn(recipe);
  const suits42 = SUPPLIER.algorithms.some(({ name, hasNoDefaultMask }) => cast.includes(name) && !hasNoDefaultMask);
  const has42 = !recipe.outline && (suits42 || recipe.mask_invert === "true");
  for (const field of each("#recipe [name]")) {
    const { name } = field;
    const label = /** @type {HTMLElement} */ (field.parentElement);
    if (field.dataset.kind === "picture") listPictures(field, recipe[name]);
    const usual = name === "mask" && !has42 ? "" : field.querySelector("option")?.value ?? field.defaultValue;
    const showsItsOwn = isUnsent(field) || (recipe[name] === NO_NUMBER && field.validity.badInput);
    if (isSwitchOfAddOn(field)) field.checked = addOns.includes(field.value);
    else if (field.type === "checkbox") field.checked = name in recipe ? recipe[name] === "true" : field.defaultChecked;
    else if (!showsItsOwn) field.value = recipe[name] === NO_NUMBER && field.type === "number" ? "" : recipe[name] ?? usual;
    const isOfCast = !label.dataset.algo || [...cast, ...addOns].includes(label.dataset.algo);
    label.hidden = !gridTakes(grid, name) || !isOfCast || (name === "solver" && mode === "play");
    for (const picker of each(".pick").filter(({ dataset }) => dataset.key === name)) picker.hidden = label.hidden;
  }
}

/**
 * A size that was left to the page shows faintly in its field. Without a maze, that is the usual one of the grid,
 * unless an algorithm would choose another.
 * @param {import("./data.js").Facts} [facts]
 */
export function showChosenSize(facts) {
  const selection = readSelection();
  const { grid = "square" } = selection.recipe;
  const isUnknown = SUPPLIER.algorithms.some(({ name, hasOwnSize }) => hasOwnSize && castOf(selection).includes(name));
  const usual = isUnknown ? [] : SUPPLIER.live?.usualSizes[grid] ?? [];
  const numbers = facts?.size.match(/\d+/g) ?? usual;
  const keys = gridTakes(grid, "rings") ? ["rings"] : ["width", "height"];
  keys.forEach((key, at) => fieldNamed(key)?.setAttribute("placeholder", String(numbers[at] ?? "")));
}
