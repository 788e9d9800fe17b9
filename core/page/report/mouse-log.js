// Sorts the events of a mouse into its steps, and the notes that it made on the way.
//
// The events have the coordinates of the mms simulator: cell 0,0 is at the bottom left, and `y` grows northwards.
// A position is in half cells, so that the middle of cell x,y is 2x+1,2y+1.

/**
 * @typedef {[x: number, y: number]} Position
 * @typedef {"n" | "e" | "s" | "w"} WallSide
 *
 * @typedef {["colour" | "text", x: number, y: number, string | null] | ["wall", x: number, y: number, WallSide, isKnown: boolean]} Note
 * @typedef {["move", ...Position, score: number] | ["turn", eighths: number, score: number] | ["crash"] | ["reset"]} Deed
 * @typedef {Deed | Note | ["best"]} MouseLogEntry
 *
 * @typedef {object} Pose The mouse after one of its steps.
 * @property {Deed[0] | "start"} deed
 * @property {Position} position
 * @property {number} heading In eighths of a turn, clockwise from north.
 * @property {number} turn The eighths by which this step turned it.
 * @property {number} score
 * @property {number} crashes So far.
 * @property {[first: number, last: number]} [best] The steps of its best run so far.
 * @property {number} notes How many it has made before its next step.
 */

/** What the simulator shows until the goal is first reached. */
const SCORE_WITHOUT_GOAL = 2000;
/** @type {Pose} */
const FIRST_POSE = { deed: "start", position: [1, 1], heading: 0, turn: 0, score: SCORE_WITHOUT_GOAL, crashes: 0, notes: 0 };

/** @type {Position[]} A half step in each heading. */
export const HALF_STEPS = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/** @param {MouseLogEntry[]} events */
export function readMouseLog(events) {
  const poses = [{ ...FIRST_POSE }];
  /** @type {Note[]} */
  const notes = [];
  let runStart = 0;
  for (const event of events) {
    const step = poses.length - 1;
    const pose = poses[step];
    if (event[0] === "best") {
      pose.best = [runStart, step];
    } else if (event[0] === "move" || event[0] === "turn" || event[0] === "crash" || event[0] === "reset") {
      // Any move from the first cell starts a run.
      if (event[0] === "move" && pose.position.every((halves) => halves < 2)) runStart = step;
      poses.push(poseAfter(pose, event));
    } else {
      notes.push(event);
      pose.notes = notes.length;
    }
  }
  return { poses, notes };
}

/**
 * @param {Pose} before
 * @param {Deed} deed
 * @returns {Pose}
 */
function poseAfter(before, deed) {
  const same = { ...before, deed: deed[0], turn: 0 };
  switch (deed[0]) {
    case "move": return { ...same, position: [deed[1], deed[2]], score: deed[3] };
    case "turn": return { ...same, heading: (before.heading + deed[1] + 8) % 8, turn: deed[1], score: deed[2] };
    case "crash": return { ...same, crashes: before.crashes + 1 };
    case "reset": return { ...same, position: FIRST_POSE.position, heading: FIRST_POSE.heading };
  }
}
