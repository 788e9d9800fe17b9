// Taking a maze away as a file. It is always the maze that is selected at the press of the button.

import { Refusal } from "./advice.js";
import { complaintBox, revealComplaint } from "./complaints.js";
import { byId, each, element, inputById, notify, warn } from "./dom.js";
import { EngineError, isForLackOfLetter } from "./engine.js";
import { looksOnStage, selectedMaze } from "./stage.js";

/** @typedef {import("./supplier.js").Supplied} Supplied */

/** @param {() => void} sendTyping */
export function listenForSaving(sendTyping) {
  for (const button of each("[data-format]")) {
    button.addEventListener("click", async () => {
      sendTyping();
      const looks = { palette: looksOnStage().palette, isSolved: inputById("answer").checked, hasHeat: inputById("shading").checked };
      each("#saving .complaint").forEach((box) => box.remove());
      button.disabled = true;
      await save(button.dataset.format ?? "", looks);
      button.disabled = false;
    });
  }
}

/**
 * @param {string} format
 * @param {import("./supplier.js").SavedLooks} looks
 */
async function save(format, looks) {
  try {
    const supplied = await selectedMaze();
    if (!supplied.formats.includes(format)) return offerJson("Nothing was saved, as a hex file holds only the square grid.");
    const href = URL.createObjectURL(await supplied.file(format, looks));
    Object.assign(element("a"), { href, download: fileName(supplied, format, looks.isSolved) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const lost = format === "hex" ? supplied.facts.lostInHex : [];
    if (lost.length > 0) offerJson(`A hex file has no place for ${lost.join(" or ")}. JSON keeps the whole maze.`);
  } catch (error) {
    if (error instanceof Refusal) {
      notify("Nothing was saved, as that maze can't be made");
      revealComplaint();
    } else if (error instanceof EngineError && error.problems[0].plugin) {
      complainOfSaving(`Nothing was saved, as the plugin “${error.problems[0].plugin}” failed: ${error.message}.`, []);
    } else if (isForLackOfLetter(error)) {
      const takeSvg = { label: "Take SVG instead", act: () => each("[data-format=svg]")[0].click() };
      complainOfSaving(`Nothing was saved, as the font for ${format.toUpperCase()} lacks one of this maze's letters.`, [takeSvg]);
    } else if (format === "json") {
      complainOfSaving("Nothing was saved, as this maze is too large for the browser to write. Choose a smaller size.", []);
    } else {
      offerJson(`Nothing was saved, as this maze is too large for ${format === "hex" ? format : format.toUpperCase()}.`);
    }
  }
}

/** @param {string} words */
function offerJson(words) {
  const [json] = each("[data-format=json]:not([hidden])");
  complainOfSaving(words, json ? [{ label: "Take JSON instead", act: () => json.click() }] : []);
}

/**
 * @param {string} words
 * @param {Parameters<typeof complaintBox>[1]} offers
 */
function complainOfSaving(words, offers) {
  const box = complaintBox(words, offers);
  warn(words);
  byId("saving").append(box);
  box.scrollIntoView({ block: "nearest" });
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
