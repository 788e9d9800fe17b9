// The player: a blob that slides after its cell, stretches as it goes, and looks ahead.

import { mix } from "./colour.js";
import { CALM } from "./dom.js";
import { addDisc } from "./marks.js";

/** @typedef {import("./grid.js").Xy} Xy */

/** In cells a second. It goes faster the more it lags. */
const SLIDE = 9;

export class Slime {
  /** @param {Xy} place */
  constructor(place) {
    /** @type {Xy} */
    this.place = place;
    /** @type {Xy} */
    this.facing = [0, 1];
    this.age = 0;
    this.stretch = 0;
    /** @type {import("./ways.js").Stop[]} The places that it has yet to pass. */
    this.ahead = [];
  }

  /** @param {Xy} heading */
  face(heading) {
    const length = Math.hypot(...heading);
    this.facing = [heading[0] / length, heading[1] / length];
  }

  /** @param {number} seconds */
  slide(seconds) {
    let reach = CALM.matches ? Infinity : seconds * SLIDE * (1 + this.ahead.length / 2);
    while (this.ahead.length > 0 && reach > 0) {
      const [{ place, by }, [x, y]] = [this.ahead[0], this.place];
      const gap = by === "stairs" ? 0 : Math.hypot(place[0] - x, place[1] - y);
      const share = reach >= gap ? 1 : reach / gap;
      this.place = [x + (place[0] - x) * share, y + (place[1] - y) * share];
      if (share === 1) this.ahead.shift();
      reach -= gap;
    }
    if (CALM.matches) return;
    this.age += seconds;
    this.stretch += ((this.ahead.length > 0 ? 0.2 : 0) - this.stretch) * Math.min(1, seconds * 14);
  }

  /** Squashes it against a wall. */
  bump() {
    if (!CALM.matches) this.stretch = -0.3;
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {string} colour
   */
  paint(board, colour) {
    const { pen } = board;
    const [dx, dy] = this.facing;
    const widening = Math.sin(this.age * 5) * 0.05 + (dx * dx - dy * dy) * this.stretch;
    pen.save();
    if (this.ahead[0]?.by === "tunnel") pen.globalAlpha = 0.25;
    pen.translate(...board.pixel(...this.place));
    pen.scale(board.mark * 0.44 * (1 + widening), board.mark * 0.44 * (1 - widening));
    pen.fillStyle = colour;
    pen.strokeStyle = mix(colour, "#000000", 0.4);
    pen.lineWidth = 0.1;
    const body = new Path2D("M0-.9C.6-.9 1-.1 1 .35 1 .8.5.85 0 .85S-1 .8-1 .35C-1-.1-.6-.9 0-.9Z");
    pen.fill(body);
    pen.stroke(body);
    const isBlinking = this.age % 3.5 > 3.38;
    /** @type {[string, number, number][]} */
    const eye = [["#ffffff", 0.27, 0.1], ["#101018", 0.14, 0.21]];
    for (const [ink, radius, lean] of isBlinking ? eye.slice(1) : eye) {
      pen.beginPath();
      for (const across of [-0.34, 0.34]) addDisc(pen, [across + dx * lean, dy * lean], radius);
      pen.fillStyle = ink;
      pen.fill();
    }
    pen.restore();
  }
}
