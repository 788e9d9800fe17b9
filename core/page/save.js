// Taking a maze away: as a file, as a picture, or as the command that makes it.

import { byId, capitalised, each, element, inputById, notify, warn } from "./dom.js";

/** @typedef {import("./supplier.js").Supplied} Supplied */

/** @param {() => { supplied?: Supplied, palette: import("./colour.js").Palette }} current */
export function listenForSaving(current) {
  for (const button of each("[data-format]")) {
    button.addEventListener("click", async () => {
      const { supplied, palette } = current();
      const looks = { palette, isSolved: inputById("answer").checked, hasHeat: inputById("shading").checked };
      button.disabled = true;
      if (supplied) await save(supplied, button.dataset.format ?? "", looks).catch((error) => warn(capitalised(error.message)));
      button.disabled = false;
    });
  }
  byId("copy").addEventListener("click", copyCommand);
}

/** @param {Supplied | undefined} supplied */
export function offerFormats(supplied) {
  for (const button of each("[data-format]")) button.hidden = !supplied?.formats.includes(button.dataset.format ?? "");
}

/**
 * @param {Supplied} supplied
 * @param {string} format
 * @param {import("./supplier.js").SavedLooks} looks
 */
async function save(supplied, format, looks) {
  const href = URL.createObjectURL(await supplied.file(format, looks));
  Object.assign(element("a"), { href, download: fileName(supplied, format, looks.isSolved) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const lost = format === "hex" ? supplied.maze?.lostInHex ?? [] : [];
  if (lost.length > 0) warn(`A hex file has no place for ${lost.join(" or ")}. Save JSON keeps the whole maze.`);
}

/**
 * Such as `wilson-hexagon-23x17-seed-7-answer.png`.
 * @param {Supplied} supplied
 * @param {string} format
 * @param {boolean} isSolved
 */
function fileName({ name, facts: { kind, size, seed } }, format, isSolved) {
  const hasAnswer = isSolved && format !== "hex" && format !== "json";
  const parts = [name, kind !== "square" && kind, size, seed && `seed ${seed}`, hasAnswer && "answer"];
  const stem = parts.filter(Boolean).join(" ").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${stem}.${format === "hex" ? "txt" : format}`;
}

async function copyCommand() {
  try {
    await navigator.clipboard.writeText(byId("command").textContent ?? "");
    notify("Command copied");
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(byId("command"));
    byId("command").scrollIntoView({ block: "nearest" });
    notify("The command is selected, ready to copy");
  }
}
