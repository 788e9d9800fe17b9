// The title of any page, and its button for the full screen.

import { PAGE } from "./data.js";
import { byId } from "./dom.js";

/** @param {() => boolean} [isEscapeFree] Whether Escape has nothing else to close. */
export function buildHeader(isEscapeFree = () => true) {
  byId("title").textContent = PAGE.title;
  byId("full").addEventListener("click", () => fillScreen(byId("full").ariaPressed !== "true"));
  addEventListener("fullscreenchange", () => document.fullscreenElement || fillScreen(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && isEscapeFree() && fillScreen(false));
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
