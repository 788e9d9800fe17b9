// A maze that is too large to animate, as a picture that scrolls.

import { byId, element, warn } from "./dom.js";

export class Still {
  /**
   * @param {import("./supplier.js").Supplied} supplied
   * @param {AbortSignal} signal
   */
  constructor(supplied, signal) {
    this.supplied = supplied;
    this.signal = signal;
    this.picture = Object.assign(element("img"), { alt: `A maze, ${supplied.facts.size}`, hidden: true });
    this.shown = "";
    byId("lanes").replaceChildren(Object.assign(element("div", element("p", "Drawing its picture…"), this.picture), { id: "still", tabIndex: 0 }));
    byId("caption").textContent = "This maze is too large to animate, race or play. You can scroll its picture, and save it.";
    signal.addEventListener("abort", () => URL.revokeObjectURL(this.picture.src));
  }

  /**
   * Asks for a picture, if it has none in these looks.
   * @param {number} _
   * @param {import("./scene.js").Looks} looks
   */
  frame(_, { palette, hasHeat }) {
    const wanted = `${palette.name} ${hasHeat}`;
    if (wanted !== this.shown) {
      this.shown = wanted;
      this.supplied.file("png", { palette, hasHeat, isSolved: true }, this.signal).then((blob) => {
        URL.revokeObjectURL(this.picture.src);
        Object.assign(this.picture, { src: URL.createObjectURL(blob), hidden: false });
      }, (error) => this.signal.aborted || warn(error.message));
    }
    return false;
  }
}
