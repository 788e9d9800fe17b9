// The form in which a live page's maze is described. Each field is named for its key in the address.

import { byId, capitalised, each, element } from "./dom.js";
import { gridTakes } from "./live.js";
import { SUPPLIER } from "./supplier.js";

/** @param {(change: import("./panel.js").Change) => void} choose */
export function buildRecipe(choose) {
  const { live, algorithms } = SUPPLIER;
  const form = byId("recipe");
  if (!live) return form.remove();
  byId("grid").append(...live.grids.map((grid) => new Option(capitalised(grid), grid)));
  byId("solver").append(...live.solvers.map((solver) => new Option(solver)));
  for (const { name, options = [] } of algorithms) form.append(...options.map((option) => fieldFor(name, option)));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    // No text at all is a mask of its own, and a size suits only the grid and the outline that it was chosen for.
    const text = value || (name === "mask" ? "" : null);
    const size = name === "grid" || name === "outline" ? { width: null, height: null } : undefined;
    choose({ ...size, [name]: type === "checkbox" ? checked : text });
  });
}

/**
 * @param {string} algo
 * @param {import("./data.js").Option} option
 */
function fieldFor(algo, { name, help, type, default: usual, min, max, choices }) {
  const control = choices ? element("select", ...choices.map((choice) => new Option(choice))) : element("input");
  if (type === "bool") Object.assign(control, { type: "checkbox", defaultChecked: usual });
  else if (min !== undefined) Object.assign(control, { type: "number", min, max, step: type === "integer" ? 1 : "any" });
  if (!choices) Object.assign(control, { placeholder: usual });
  control.name = `options.${algo}.${name}`;
  const field = element("label", element("span", `${algo}: ${name}`), control, element("small", capitalised(help)));
  Object.assign(field, { className: "option" }).dataset.algo = algo;
  return field;
}

/** @param {import("./selection.js").Selection} selection */
export function updateRecipe({ recipe, mode, algo, race }) {
  const grid = recipe.grid ?? "square";
  for (const field of each("#recipe [name]")) {
    const [{ name }, label] = [field, /** @type {HTMLElement} */ (field.parentElement)];
    const usual = name === "mask" && recipe.outline ? "" : field.querySelector("option")?.value ?? field.defaultValue;
    if (field.type === "checkbox") field.checked = name in recipe ? recipe[name] === "true" : field.defaultChecked;
    else field.value = recipe[name] ?? usual;
    const isOfCast = !label.dataset.algo || (mode === "race" ? race : [algo]).includes(label.dataset.algo);
    label.hidden = !gridTakes(grid, name) || !isOfCast || (name === "solver" && mode === "play");
  }
}

/**
 * A size that was left to the page shows faintly in its field.
 * @param {import("./data.js").Facts} facts
 */
export function showChosenSize({ size }) {
  const [across, down = across] = size.match(/\d+/g) ?? [""];
  for (const field of each("#recipe :is([name=width], [name=height], [name=rings])")) field.placeholder = field.name === "width" ? across : down;
}
