// A maze that is too large to animate, as a picture that scrolls.

import { SIZE_OF_PAGE } from "./advice.js";
import { showComplaints } from "./complaints.js";
import { gridTakes } from "./config.js";
import { byId, element } from "./dom.js";
import { isForLackOfLetter } from "./engine.js";
import { readSelection } from "./selection.js";

export class Still {
  /**
   * @param {import("./supplier.js").Supplied} supplied
   * @param {boolean} isPuzzle Whether it must show neither its answer nor the shading, which gives that away.
   * @param {AbortSignal} signal
   */
  constructor(supplied, isPuzzle, signal) {
    this.isPuzzle = isPuzzle;
    this.standIn = element("p", "Drawing its picture…");
    this.supplied = supplied;
    this.signal = signal;
    this.picture = Object.assign(element("img"), { alt: `A maze, ${supplied.facts.size}`, hidden: true });
    this.shown = "";
    byId("lanes").replaceChildren(Object.assign(element("div", this.standIn, this.picture), { id: "still", tabIndex: 0 }));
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
      const looks = { palette, hasHeat: hasHeat && !this.isPuzzle, isSolved: !this.isPuzzle };
      this.supplied.file("png", looks, this.signal).then((blob) => {
        URL.revokeObjectURL(this.picture.src);
        Object.assign(this.picture, { src: URL.createObjectURL(blob), hidden: false });
      }, (error) => this.signal.aborted || this.#doWithoutPicture(error));
    }
    return false;
  }

  /** @param {unknown} error */
  #doWithoutPicture(error) {
    if (isForLackOfLetter(error)) {
      this.standIn.textContent = "The font for its picture lacks one of its letters. You can still save it as SVG or JSON.";
      return;
    }
    const words = "This maze is too large even for a picture. You can still save it as JSON.";
    this.standIn.textContent = words;
    byId("caption").textContent = "";
    const { recipe } = readSelection();
    const key = Object.keys(SIZE_OF_PAGE.change).find((name) => recipe[name] && gridTakes(this.supplied.facts.kind, name));
    if (key) showComplaints([{ key, words, remedies: [SIZE_OF_PAGE] }]);
  }
}
