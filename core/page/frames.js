// Draws frames, and only while something moves.

/** In seconds. A tab that was hidden carries on where it was. */
const LONGEST_FRAME = 1;
/** After a frame that took more milliseconds than this, the page rests for as long, to stay quick to answer. */
const SLOW_FRAME = 25;

export class Frames {
  #isDue = false;

  /** @param {(seconds: number) => boolean} draw Moves on by so many seconds, and returns whether more frames are needed. */
  constructor(draw) {
    this.draw = draw;
  }

  request() {
    if (!this.#isDue) this.#drawAfter(performance.now(), 0);
  }

  /**
   * @param {number} before The time of the frame before.
   * @param {number} cost How long that took to draw.
   */
  #drawAfter(before, cost) {
    this.#isDue = true;
    const drawNow = (/** @type {number} */ now) => {
      this.#isDue = false;
      const start = performance.now();
      if (this.draw(Math.min(LONGEST_FRAME, Math.max(0, now - before) / 1000))) this.#drawAfter(now, performance.now() - start);
    };
    if (cost > SLOW_FRAME) setTimeout(() => requestAnimationFrame(drawNow), cost);
    else requestAnimationFrame(drawNow);
  }
}
