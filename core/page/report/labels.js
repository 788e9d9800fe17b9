// How a report writes its names and figures.

import { CONTEST, REPORT } from "./contest.js";

export const PROGRAM_LABELS = withoutSharedFolder(CONTEST.standings.map(({ program }) => program));
export const MAZE_LABELS = withoutSharedFolder(REPORT.mazes.map(({ name }) => name));

/**
 * A narrow list would otherwise have room only for the part that tells no name from another.
 * @param {string[]} names
 */
function withoutSharedFolder(names) {
  const folder = /^\S*[/\\](?=\S)/.exec(names[0])?.[0] ?? "";
  const isShared = names.every((name) => name.startsWith(folder) && name !== folder);
  return isShared ? names.map((name) => name.slice(folder.length)) : names;
}

/**
 * A dash stands for a figure that is not known.
 * @param {number | null | undefined} figure
 * @param {number} [decimals]
 */
export function numeral(figure, decimals = 0) {
  return figure?.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals }) ?? "–";
}
