// How far each racer has come, and who has won.

import { PHASE } from "./data.js";
import { byId, counted, element, grouped } from "./dom.js";
import { ACT, carves } from "./replay.js";
import { neighbour } from "./ways.js";

const RANKS = ["1st", "2nd", "3rd", "4th"];

export class Racer {
  /**
   * @param {string} name
   * @param {import("./data.js").Maze} maze
   */
  constructor(name, maze) {
    this.name = name;
    this.maze = maze;
    this.steps = maze.steps ?? 0;
    this.arrivals = arrivalsIn(maze);
  }

  /**
   * The beat that it has reached after so many steps. A log that was too long has fewer beats than steps.
   * @param {number} steps
   */
  beatAfter(steps) {
    return steps >= this.steps ? Infinity : Math.floor(steps * this.maze.ends[PHASE.carving] / this.steps);
  }

  /**
   * @param {number} steps
   * @param {Racer[]} field
   */
  progressAfter(steps, field) {
    if (steps >= this.steps) return `${this.rankIn(field)}, ${counted(this.steps, "step")}`;
    const beat = this.beatAfter(steps);
    const waiting = this.arrivals.findIndex((arrival) => arrival >= beat);
    return waiting < 0 ? "Still at work" : `${grouped(waiting)} of ${counted(this.arrivals.length, "cell")}`;
  }

  /** @param {Racer[]} field */
  rankIn(field) {
    const rank = RANKS[field.filter(({ steps }) => steps < this.steps).length];
    return field.some((other) => other !== this && other.steps === this.steps) ? `Tied ${rank}` : rank;
  }
}

/**
 * The beats from which the cells are counted, in order. That is when a cell joins the maze, or, if a wall is
 * ever built beside it, when its walls change for the last time. Where an algorithm colours a cell until it is
 * done with it, the count goes by that instead, so as to agree with the picture.
 * @param {import("./data.js").Maze} maze
 */
function arrivalsIn(maze) {
  const { acts, cells, sides, ends, passages } = maze;
  const arrivals = new Int32Array(passages.length).fill(-1);
  const isRebuilt = new Uint8Array(passages.length);
  for (let beat = 0; beat < ends[PHASE.carving]; beat++) {
    if (!carves(acts[beat]) && acts[beat] !== ACT.build) continue;
    for (const cell of [cells[beat], neighbour(maze, cells[beat], sides[beat])]) {
      if (acts[beat] === ACT.build) isRebuilt[cell] = 1;
      if (isRebuilt[cell] || arrivals[cell] < 0) arrivals[cell] = beat;
    }
  }
  for (const { position, cell, group } of maze.asides) {
    if (group === 0 && position <= ends[PHASE.carving]) arrivals[cell] = position - 1;
  }
  return arrivals.filter((_, cell) => passages[cell]).sort();
}

/** @param {Racer[]} field */
export function fillStandings(field) {
  byId("ranks").replaceChildren(...field.toSorted((a, b) => a.steps - b.steps).map((racer) => {
    const { deadEnds, found } = racer.maze;
    const figures = [racer.steps, deadEnds, found].map((figure) => element("td", figure === null ? "–" : grouped(figure)));
    return element("tr", element("td", racer.rankIn(field)), Object.assign(element("th", racer.name), { scope: "row" }), ...figures);
  }));
}
