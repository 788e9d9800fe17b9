// The caption for each step of a mouse. It names cells as the mouse does, from the bottom left.

import { grouped } from "../dom.js";

/** @typedef {import("./mouse-log.js").Pose} Pose */

const HEADING_NAMES = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** @param {import("./mouse-log.js").Position} position */
function nameOfPosition(position) {
  const lower = position.map((halves) => Math.floor((halves - 1) / 2)).join();
  const upper = position.map((halves) => Math.floor(halves / 2)).join();
  return lower === upper ? lower : `the edge between ${lower} and ${upper}`;
}

/** @param {Pose} pose */
function wordsForDeed({ deed, position, heading, turn, crashes }) {
  const way = HEADING_NAMES[heading];
  const place = nameOfPosition(position);
  switch (deed) {
    case "start": return `The mouse starts at ${place}, facing ${way}`;
    case "move": return `It moves ${way} to ${place}`;
    case "turn": return `It turns ${Math.abs(turn) * 45}° ${turn > 0 ? "right" : "left"}, to face ${way}`;
    case "crash": return `Crash ${grouped(crashes)}: it hits the wall ${way} of ${place}`;
    case "reset": return "It is put back at the start";
  }
}

/**
 * @param {Pose} pose
 * @param {number} step
 */
export function mouseCaption(pose, step) {
  const endsBestRun = pose.best?.[1] === step;
  return wordsForDeed(pose) + (endsBestRun ? ", which ends its best run so far" : "");
}
