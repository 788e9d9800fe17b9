// Keeps the stage in step with the selection, and draws frames only while something moves.

import { paletteOf } from "./colour.js";
import { PAGE } from "./data.js";
import { byId, capitalised, warn } from "./dom.js";
import { Game } from "./game.js";
import { isUsingControls, keepKeysForPage } from "./keys.js";
import { buildPanel, describe, showLegend, updatePanel } from "./panel.js";
import { listenForSaving, offerFormats } from "./save.js";
import { CHOICES, DARK, readSelection, writeSelection } from "./selection.js";
import { Show } from "./show.js";
import { Still } from "./still.js";
import { SUPPLIER } from "./supplier.js";

/** In seconds. A tab that was hidden carries on where it was. */
const LONGEST_FRAME = 1;
/** After a frame that took more milliseconds than this, the page rests for as long, to stay quick to answer. */
const SLOW_FRAME = 25;

/** @type {Show | Game | Still | undefined} */
let activity;
/** @type {import("./supplier.js").Supplied[]} */
let cast = [];
/** @type {import("./scene.js").Looks} */
let looks;
let staged = "";
let listeners = new AbortController();
let isFrameDue = false;

function requestFrame() {
  if (!isFrameDue) drawAfter(performance.now(), 0);
}

/**
 * @param {number} before The time of the frame before.
 * @param {number} cost How long that took to draw.
 */
function drawAfter(before, cost) {
  isFrameDue = true;
  const draw = (/** @type {number} */ now) => {
    isFrameDue = false;
    const start = performance.now();
    if (activity?.frame(Math.min(LONGEST_FRAME, Math.max(0, now - before) / 1000), looks)) drawAfter(now, performance.now() - start);
  };
  if (cost > SLOW_FRAME) setTimeout(() => requestAnimationFrame(draw), cost);
  else requestAnimationFrame(draw);
}

/** @param {boolean} takesFocus Whether a game gets the keyboard, which would trap one who is using the controls. */
async function refresh(takesFocus) {
  const selection = readSelection();
  const { mode, algo, race, recipe, lacks } = selection;
  looks = { palette: paletteOf(PAGE.themes[CHOICES.theme.indexOf(selection.theme)]), hasHeat: selection.heat };
  updatePanel(selection, looks.palette);
  const names = mode === "race" ? race : [algo];
  const wanted = JSON.stringify([mode, names, recipe]);
  if (wanted !== staged) {
    staged = wanted;
    warn(lacks.length > 0 ? `The link asks for ${lacks.join(" and ")}, which this page doesn't have. It shows another maze.` : "");
    await stage(names, selection);
  }
  showLegend(cast, looks.palette, mode);
  if (takesFocus && activity instanceof Game) {
    activity.board.canvas.focus({ preventScroll: true });
    byId("theatre").scrollIntoView({ block: "nearest" });
  }
  requestFrame();
}

/**
 * @param {string[]} names
 * @param {import("./selection.js").Selection} selection
 */
async function stage(names, { mode, recipe }) {
  listeners.abort();
  const { signal } = (listeners = new AbortController());
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  [main.ariaBusy, activity] = ["true", undefined];
  const supplied = await Promise.all(names.map((name) => SUPPLIER.supply(name, recipe, signal))).catch((error) => {
    if (!signal.aborted) warn(`${capitalised(error.message)}.`);
    return [];
  });
  if (signal.aborted) return;
  cast = supplied;
  describe(cast.at(0), mode);
  offerFormats(cast.at(0));
  byId("result").hidden = byId("standings").hidden = true;
  byId("lanes").replaceChildren();
  byId("caption").textContent = "";
  const moving = cast.flatMap(({ name, maze }) => (maze ? [{ name, maze }] : []));
  byId("theatre").classList.toggle("idle", moving.length === 0);
  if (moving.length > 0) activity = mode === "play" ? new Game(moving[0].maze, requestFrame, signal) : new Show(moving, requestFrame, signal);
  else if (cast.length > 0) activity = new Still(cast[0], signal);
  activity?.frame(0, looks);
  main.ariaBusy = "false";
}

function restage() {
  staged = "";
  refresh(true);
}

/**
 * The maze fills the window, and the window the screen where a browser allows that.
 * @param {boolean} isFull
 */
function fillScreen(isFull) {
  document.body.classList.toggle("full", isFull);
  byId("full").ariaPressed = String(isFull);
  if (isFull) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

keepKeysForPage();
buildPanel((change) => {
  writeSelection(change);
  refresh(!isUsingControls());
});
listenForSaving(() => ({ supplied: cast.at(0), palette: looks.palette }));
for (const id of ["restart", "again"]) byId(id).addEventListener("click", restage);
byId("full").addEventListener("click", () => fillScreen(byId("full").ariaPressed !== "true"));
addEventListener("fullscreenchange", () => document.fullscreenElement || fillScreen(false));
addEventListener("keydown", ({ key }) => key === "Escape" && byId("result").hidden && fillScreen(false));
addEventListener("hashchange", restage);
addEventListener("resize", requestFrame);
DARK.addEventListener("change", () => refresh(false));
new ResizeObserver(requestFrame).observe(byId("lanes"));
refresh(true);
