// Connects the controls to the selection, and the selection to the stage.

import { listenForRemedies } from "./complaints.js";
import { byId, each } from "./dom.js";
import { listenForFiles } from "./dropping.js";
import { buildHeader } from "./header.js";
import { isUsingControls, keepKeysForPage } from "./keys.js";
import { openAll, showUnopened } from "./opening.js";
import { buildPanel, listAlgorithms } from "./panel.js";
import { changeFor } from "./placing.js";
import { buildRecipe, listOptions } from "./recipe.js";
import { listenForSaving } from "./save.js";
import { changeSelection, followAddress, readSelection } from "./selection.js";
import { listenForSharing } from "./share.js";
import { endStaging, refresh, requestFrame } from "./stage.js";
import { DARK } from "./themes.js";
import { forgetTyping, takeTyping } from "./typing.js";

/**
 * @callback Choose Selects what was typed and `change`, and shows the result.
 * @param {import("./selection.js").Change} change
 * @param {{ reveals?: boolean }} [options] Whether to scroll to the maze.
 * @returns {void}
 */

/**
 * Makes what was typed part of the selection, along with `change`. Whatever acts on the selection does this
 * first, as a phone leaves a field only after the tap on a button, or not at all.
 * @param {import("./selection.js").Change} change
 */
function selectTypingAnd(change) {
  const all = { ...takeTyping(readSelection().recipe), ...change };
  if (Object.keys(all).length > 0) changeSelection(all);
}

function sendTyping() {
  selectTypingAnd({});
  refresh();
}

/** @type {Choose} */
function chooseAndShow(change, { reveals = false } = {}) {
  showUnopened([]);
  selectTypingAnd(change);
  showAndHandOver(reveals);
}

/**
 * Shows the selection. A game then gets the keyboard, unless the visitor has gone on to another control.
 * @param {boolean} reveals Whether to scroll to the maze, even if it is no game.
 */
async function showAndHandOver(reveals) {
  if (!await refresh() || isUsingControls()) return;
  const game = each("#lanes [role=application]").at(0);
  game?.focus({ preventScroll: true });
  if (game || reveals) byId("theatre").scrollIntoView({ block: "nearest" });
}

function startAgain() {
  endStaging();
  chooseAndShow({});
}

/**
 * Opens files, and shows the maze that they make.
 * @param {File[]} files
 * @param {string} [key] Of the field that a picture is meant for.
 */
async function openAndShow(files, key) {
  sendTyping();
  const { lacks } = readSelection();
  const { opened, failures } = await openAll(files);
  if (opened.some(({ kind }) => kind === "plugin")) {
    // The fields are made anew, so what was typed into them meanwhile is taken first.
    selectTypingAnd({});
    listAlgorithms(chooseAndShow);
    listOptions();
  }
  if (opened.length > 0) {
    // A file may have replaced one of the same name, which gives another maze for the same selection.
    endStaging();
    chooseAndShow(changeFor(opened, lacks, key), { reveals: true });
  }
  showUnopened(failures);
}

function followLink() {
  forgetTyping();
  followAddress();
  startAgain();
}

keepKeysForPage();
// Escape first closes the result of a game.
buildHeader(() => byId("result").hidden);
buildPanel(chooseAndShow);
buildRecipe(chooseAndShow, sendTyping);
listenForRemedies(chooseAndShow);
listenForSaving(sendTyping);
listenForSharing(sendTyping);
listenForFiles(openAndShow);
for (const id of ["restart", "again"]) byId(id).addEventListener("click", startAgain);
addEventListener("hashchange", followLink);
addEventListener("resize", requestFrame);
DARK.addEventListener("change", refresh);
new ResizeObserver(requestFrame).observe(byId("lanes"));
followLink();
