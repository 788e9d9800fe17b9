// Turns time into beats. Each stretch of beats has its own pace, so that a long one doesn't hide the rest.

/** Beats a second. */
const SLOWEST = 24;

export class Clock {
  /**
   * @param {number[]} ends Where each stretch ends, in beats.
   * @param {number[]} budgets The most seconds that each may take.
   * @param {number} [slowest] Beats a second. Nothing is stretched out to run slower.
   */
  constructor(ends, budgets, slowest = SLOWEST) {
    let elapsed = 0;
    const all = ends.map((end, index) => {
      const start = ends[index - 1] ?? 0;
      const seconds = Math.min(budgets[index], (end - start) / slowest);
      elapsed += seconds;
      return { index, start, end, from: elapsed - seconds, seconds };
    });
    this.stretches = all.filter(({ seconds }) => seconds > 0);
    this.duration = elapsed;
    this.last = ends[ends.length - 1];
    this.time = 0;
  }

  get isOver() {
    return this.time >= this.duration;
  }

  /** The stretch that is being played, if any is. */
  get stretch() {
    return this.isOver ? undefined : this.stretches.findLast(({ from }) => from <= this.time);
  }

  /** The beats that have been played, with the share of the next one. */
  get progress() {
    const now = this.stretch;
    return now ? now.start + (this.time - now.from) / now.seconds * (now.end - now.start) : this.last;
  }

  get position() {
    return Math.floor(this.progress);
  }

  set position(beat) {
    const then = this.stretches.find(({ end }) => beat < end);
    // The middle of a beat is safe from rounding.
    const into = then ? Math.max(0, beat + 0.5 - then.start) / (then.end - then.start) : 0;
    this.time = then ? then.from + into * then.seconds : this.duration;
  }
}
