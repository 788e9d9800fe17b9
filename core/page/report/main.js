// Connects the controls of a report to the choice, and the choice to the stage.

import { addChoices, byId, capitalised, each, inputById, listed, warn } from "../dom.js";
import { Frames } from "../frames.js";
import { offerLink } from "../handing.js";
import { buildHeader } from "../header.js";
import { keepKeysForPage } from "../keys.js";
import { DARK, THEME_NAMES, dressStage, paletteNamed } from "../themes.js";
import { giveAccountOf } from "./account.js";
import { chooseFromAddress, chooseRun, chooseView, linkToChoice, readChoice } from "./choice.js";
import { CONTEST } from "./contest.js";
import { buildPicker, markInPicker } from "./picker.js";
import { buildRanking, markInRanking } from "./ranking.js";
import { Screening, unpackRun } from "./screening.js";

/** @type {Screening | undefined} There is none while a run is being unpacked. */
let screening;
let screeningController = new AbortController();
/** @type {import("./screening.js").View} */
let currentView;

const screeningFrames = new Frames((seconds) => screening?.frame(seconds, currentView) ?? false);

function redraw() {
  screeningFrames.request();
}

function showView() {
  const { theme, showsShortest, isZoomed } = readChoice();
  currentView = { palette: paletteNamed(theme), showsShortest, isZoomed };
  for (const button of each("#theme input")) button.checked = button.value === theme;
  inputById("shortest").checked = showsShortest;
  inputById("zoom").checked = isZoomed;
  dressStage(currentView.palette);
  screening?.explainMarks(currentView);
  redraw();
}

async function showRun() {
  const { place, step, lacks } = readChoice();
  screeningController.abort();
  screeningController = new AbortController();
  const { signal } = screeningController;
  screening = undefined;
  byId("report").setAttribute("aria-busy", "true");
  warn(lacks.length > 0 ? `The link asks for ${listed(lacks)}, which this report doesn't have. It shows another run.` : "");
  markInRanking(place);
  markInPicker(place);
  giveAccountOf(CONTEST.runs[place.program][place.maze]);
  const playable = await unpackRun(place);
  if (signal.aborted) return;
  screening = new Screening(playable, step, { wake: redraw, keepStep: (paused) => chooseView("step", paused) }, signal);
  showView();
  screening.frame(0, currentView);
  byId("report").setAttribute("aria-busy", "false");
}

/** @param {import("./choice.js").RunPlace} place */
function chooseAndShowRun(place) {
  chooseRun(place);
  showRun();
}

/** @type {typeof chooseView} */
function chooseAndShowView(key, value) {
  chooseView(key, value);
  showView();
}

function showAddress() {
  chooseFromAddress();
  showView();
  showRun();
}

keepKeysForPage();
buildHeader();
buildRanking(chooseAndShowRun);
buildPicker(chooseAndShowRun);
addChoices("theme", "radio", THEME_NAMES, capitalised, (theme) => chooseAndShowView("theme", theme));
byId("shortest").addEventListener("change", () => chooseAndShowView("shortest", inputById("shortest").checked));
byId("zoom").addEventListener("change", () => chooseAndShowView("zoom", inputById("zoom").checked));
byId("share").addEventListener("click", () => offerLink(linkToChoice()));
addEventListener("hashchange", showAddress);
addEventListener("resize", redraw);
DARK.addEventListener("change", showView);
new ResizeObserver(redraw).observe(byId("lanes"));
showAddress();
