// The words and the sign for how a run ended. `report.css` has a colour for each.

import { element } from "../dom.js";

/** @typedef {keyof typeof VERDICTS} Verdict */

export const VERDICTS = {
  "solved": { sign: "✓", words: "Solved" },
  "longer": { sign: "≈", words: "Solved the long way" },
  "wrong": { sign: "✕", words: "Wrong" },
  "unsolved": { sign: "?", words: "Unsolved" },
  "crashed": { sign: "!", words: "Crashed" },
  "timed-out": { sign: "T", words: "Timed out" },
};

/**
 * @param {import("./contest.js").Run} run
 * @returns {Verdict}
 */
export function verdictOf({ outcome, length, shortest }) {
  const isLonger = length !== null && shortest !== null && length > shortest;
  return outcome === "solved" && isLonger ? "longer" : outcome;
}

/**
 * A screen reader skips it, so words must go with it.
 * @param {Verdict} verdict
 */
export function badgeOf(verdict) {
  return Object.assign(element("span", VERDICTS[verdict].sign), { className: `badge ${verdict}`, ariaHidden: "true" });
}
