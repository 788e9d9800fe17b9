// The two ways in which a file gets to the page: it is dropped anywhere on it, or chosen after a button.

import { byId, inputById, notify } from "./dom.js";
import { SUPPLIER } from "./supplier.js";

const PICTURE_TYPES = "image/png,image/jpeg,image/gif,image/webp,image/bmp,image/svg+xml,text/plain";

/** @typedef {(files: File[], key?: string) => void} TakeFiles The key is that of the field that a picture is meant for. */

/** @param {TakeFiles} take */
export function listenForFiles(take) {
  byId("open").hidden = !SUPPLIER.live;
  listenForChoosing(take);
  listenForDrops(SUPPLIER.live ? take : () => notify("This page plays recordings, and opens no file"));
}

/** @param {TakeFiles} take */
function listenForChoosing(take) {
  const chooser = inputById("chooser");
  /** @type {string | undefined} */
  let key;
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches("#open, .pick"))) return;
    key = target.dataset.key;
    // A phone greys out a file whose type it doesn't know, such as a `.wasm`, unless every type is accepted.
    chooser.accept = key ? PICTURE_TYPES : "";
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    take([...chooser.files ?? []], key);
    // Or the same file, once rebuilt, would be no change.
    chooser.value = "";
  });
}

/** @param {TakeFiles} take */
function listenForDrops(take) {
  const landing = byId("landing");
  /** @type {EventTarget | null} */
  let hovered = null;
  // Dragged text is left to the browser, so that it can still be dropped into a field.
  const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) => dataTransfer?.types.includes("Files");
  addEventListener("dragenter", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hovered = event.target;
    landing.hidden = !SUPPLIER.live;
  });
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  // The next element is entered before the last is left, so only leaving the page leaves the one that was entered last.
  addEventListener("dragleave", ({ target }) => target === hovered && (landing.hidden = true));
  // An element that is replaced during the drag is never left. No pointer moves until a drag is over.
  addEventListener("pointermove", () => (landing.hidden = true));
  addEventListener("drop", (event) => {
    landing.hidden = true;
    if (!hasFiles(event)) return;
    // The browser would leave the page for the file.
    event.preventDefault();
    take([...event.dataTransfer?.files ?? []], pictureKeyAt(event.target));
  });
}

/**
 * The key of the picture's field, if `target` is one or its button.
 * @param {EventTarget | null} target
 */
function pictureKeyAt(target) {
  if (!(target instanceof HTMLElement)) return undefined;
  return target.dataset.key ?? target.closest("label")?.querySelector("[data-kind=picture]")?.getAttribute("name") ?? undefined;
}
