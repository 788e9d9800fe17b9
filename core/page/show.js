// Watch and Race: one maze, or several side by side, played by one clock.

import { Board } from "./board.js";
import { captionOf, endingOf } from "./captions.js";
import { Clock } from "./clock.js";
import { byId, element } from "./dom.js";
import { Racer, fillStandings } from "./race.js";
import { ACT, Replay } from "./replay.js";
import { paintScene } from "./scene.js";
import { selectStep } from "./selection.js";
import { does, surveyOf } from "./survey.js";
import { Transport } from "./transport.js";

/**
 * @typedef {import("./data.js").Maze} Maze
 * @typedef {import("./scene.js").Looks} Looks
 */

const PHASE_SECONDS = [10, 2.5, 4, 2];
/** Until the first racer finishes, and then until each of the others does. */
const RACE_SECONDS = [7, 4, 4, 4];

/**
 * @param {string} name
 * @param {string} excuse
 */
function emptyLane(name, excuse) {
  return element("figure", element("figcaption", element("strong", name), element("span", "Does not start")), element("p", excuse));
}

export class Show {
  /**
   * @param {{ name: string, maze?: Maze, excuse?: string }[]} entrants A racer that has no maze has an excuse.
   * @param {import("./transport.js").Pause} pause
   * @param {() => void} wake Asks for a frame.
   * @param {AbortSignal} signal Ends this show's hold on the controls.
   */
  constructor(entrants, pause, wake, signal) {
    const cast = entrants.flatMap(({ name, maze }) => (maze ? [{ name, maze }] : []));
    this.isRace = entrants.length > 1;
    this.racers = this.isRace ? cast.map(({ name, maze }) => new Racer(name, maze)) : [];
    const finishes = this.racers.map(({ steps }) => steps).sort((a, b) => a - b);
    this.clock = this.isRace ? new Clock(finishes, RACE_SECONDS) : new Clock(cast[0].maze.ends, PHASE_SECONDS);
    this.transport = new Transport(this.clock, pause, { wake, keepStep: selectStep }, signal);
    fillStandings(this.racers);
    this.lanes = cast.map(({ name, maze }) => {
      const canvas = element("canvas");
      const progress = element("span");
      Object.assign(canvas, { role: "img", ariaLabel: `${name}: a maze, ${maze.grid.name}` });
      const caption = this.isRace ? [element("figcaption", element("strong", name), progress)] : [];
      return { name, board: new Board(canvas, maze), replay: new Replay(maze), progress, figure: element("figure", ...caption, canvas) };
    });
    byId("lanes").replaceChildren(...entrants.map(({ name, excuse = "" }) =>
      this.lanes.find((lane) => lane.name === name)?.figure ?? emptyLane(name, excuse)));
  }

  /**
   * Moves on by `seconds` and draws. Returns whether more frames are needed.
   * @param {number} seconds
   * @param {Looks} looks
   */
  frame(seconds, looks) {
    const { clock } = this;
    this.transport.advance(seconds);
    byId("standings").hidden = !this.isRace || !clock.isOver;
    this.lanes.forEach(({ board, replay, progress }, lane) => {
      const racer = this.racers.at(lane);
      board.fitPage();
      paintScene(board, replay.seek(racer?.beatAfter(clock.position) ?? clock.position), looks);
      progress.textContent = racer?.progressAfter(clock.position, this.racers) ?? "";
    });
    byId("caption").textContent = this.isRace ? "" : captionOf(this.lanes[0].replay);
    this.transport.show(this.#phase());
    return this.transport.isPlaying;
  }

  #phase() {
    const { clock } = this;
    const { maze } = this.lanes[0].replay;
    const afterwards = surveyOf(maze).hasLateWalls ? "Changing walls" : "Opening loops";
    const doings = [does(maze, ACT.openAll) ? "Building" : "Carving", afterwards, `Searching with ${maze.solver}`, "Tracing the path"];
    const [doing, ending] = this.isRace ? ["Racing", "Done"] : [doings[clock.stretch?.index ?? 0], endingOf(maze)];
    return clock.stretch ? doing : ending;
  }
}
