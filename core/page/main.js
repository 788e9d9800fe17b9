// Keeps the stage in step with the selection, and draws frames only while something moves.

import { paletteOf } from "./colour.js";
import { PAGE, unpack } from "./data.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { buildPanel, explainGrid, updatePanel } from "./panel.js";
import { copyCommand, saveFile, savePicture } from "./save.js";
import { CHOICES, DARK, lookUp, readSelection, writeSelection } from "./selection.js";
import { Show } from "./show.js";

/** In seconds. A tab that was hidden carries on where it was. */
const LONGEST_FRAME = 0.25;

/** @type {Show | Game | undefined} */
let activity;
/** @type {import("./data.js").Maze} */
let maze;
/** @type {import("./scene.js").Looks} */
let looks;
let staged = "";
let listeners = new AbortController();
let isFrameDue = false;

function requestFrame() {
  if (!isFrameDue) drawAfter(performance.now());
}

/** @param {number} before The time of the frame before. */
function drawAfter(before) {
  isFrameDue = true;
  requestAnimationFrame((now) => {
    isFrameDue = false;
    if (activity?.frame(Math.min(LONGEST_FRAME, Math.max(0, now - before) / 1000), looks)) drawAfter(now);
  });
}

/** @param {boolean} takesFocus Whether a game gets the keyboard, which would trap one who is using the controls. */
async function refresh(takesFocus) {
  const selection = readSelection();
  const { mode, algo, race, size, seed } = selection;
  looks = { palette: paletteOf(PAGE.themes[CHOICES.theme.indexOf(selection.theme)]), hasHeat: selection.heat };
  updatePanel(selection, looks.palette);
  const names = mode === "race" ? race : [algo];
  const wanted = JSON.stringify([mode, names, size, seed]);
  if (wanted !== staged) {
    staged = wanted;
    await stage(names, selection);
  }
  if (takesFocus && activity instanceof Game) activity.board.canvas.focus({ preventScroll: true });
  requestFrame();
}

/**
 * @param {string[]} names
 * @param {import("./selection.js").Selection} selection
 */
async function stage(names, selection) {
  listeners.abort();
  const { signal } = (listeners = new AbortController());
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.ariaBusy = "true";
  const cast = await Promise.all(names.map(async (name) => ({ name, maze: await unpack(lookUp(name, selection).packed) })));
  if (signal.aborted) return;
  maze = cast[0].maze;
  explainGrid(maze, selection.mode);
  byId("result").hidden = true;
  activity = selection.mode === "play" ? new Game(maze, requestFrame, signal) : new Show(cast, requestFrame, signal);
  activity.frame(0, looks);
  main.ariaBusy = "false";
}

buildPanel((change) => {
  const isByKeyboard = document.activeElement?.matches("input:focus-visible");
  writeSelection(change);
  refresh(!isByKeyboard);
});
for (const id of ["restart", "again"]) {
  byId(id).addEventListener("click", () => {
    staged = "";
    refresh(true);
  });
}
byId("file").addEventListener("click", () => saveFile(maze));
byId("png").addEventListener("click", () => savePicture(maze, looks, activity instanceof Show));
byId("copy").addEventListener("click", () => copyCommand(maze));
addEventListener("hashchange", () => refresh(true));
addEventListener("resize", requestFrame);
DARK.addEventListener("change", () => refresh(false));
new ResizeObserver(requestFrame).observe(byId("lanes"));
refresh(true);
