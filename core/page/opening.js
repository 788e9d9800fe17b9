// Opens the visitor's files, and says why one is of no use.

import { asSentence } from "./advice.js";
import { byId, element, listed, notify } from "./dom.js";
import { EngineError, NO_MEMORY } from "./engine.js";
import { SUPPLIER } from "./supplier.js";

/** @typedef {import("./files.js").Opened} Opened */

/** The program's limit for a picture. A larger file is not even read. */
const MOST_FILE_BYTES = 256 << 20;
/** A small SVG or GIF may take hours to draw. */
const MOST_OPENING_SECONDS = 60;

/** @type {Promise<unknown>} Files are opened in turn, so that the later of two with one name wins. */
let openingQueue = Promise.resolve();

/**
 * @param {File[]} files
 * @returns {Promise<{ opened: Opened[], failures: string[] }>}
 */
export function openAll(files) {
  const all = openingQueue.then(async () => {
    const opened = [];
    const failures = [];
    byId("open").ariaBusy = "true";
    for (const file of files) {
      notify(`Opening “${file.name}”…`);
      try {
        opened.push(await openOne(file));
      } catch (error) {
        failures.push(`“${file.name}” was not opened. ${asSentence(causeOf(error))}`);
      }
    }
    byId("open").ariaBusy = "false";
    notify(opened.length > 0 ? newsOf(opened) : "");
    return { opened, failures };
  });
  openingQueue = all;
  return all;
}

/** @param {File} file */
async function openOne(file) {
  if (/\.(so|dylib|dll)$/i.test(file.name)) throw new Error("a page runs only .wasm plugins, which `make wasm` builds");
  if (file.size > MOST_FILE_BYTES) throw new Error("it is past the limit of 256 MiB for a file");
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) throw new Error("it is a folder, or can't be read");
  const bytes = new Uint8Array(content);
  const isPlugin = /\.wasm$/i.test(file.name) || String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm";
  const { open } = /** @type {import("./supplier.js").LiveChoices} */ (SUPPLIER.live);
  return open(isPlugin ? "plugin" : "picture", file.name, bytes, AbortSignal.timeout(1000 * MOST_OPENING_SECONDS));
}

/** @param {unknown} error */
function causeOf(error) {
  if (error instanceof DOMException && error.name === "TimeoutError") return `it took more than ${MOST_OPENING_SECONDS} seconds to read`;
  if (error instanceof EngineError && error.problems.includes(NO_MEMORY)) return "the browser could not read it, most likely for lack of memory";
  return error instanceof Error ? error.message : String(error);
}

/** @param {Opened[]} files */
function newsOf(files) {
  const told = files.map(({ name, fileName, replacesShipped }) =>
    `“${fileName}”${replacesShipped ? ` (it replaces the shipped ${name} until the page is reloaded)` : ""}`);
  return `Opened ${listed(told)}`;
}

/**
 * Says above the maze which files are of no use, until the next choice.
 * @param {string[]} failures
 */
export function showUnopened(failures) {
  const close = Object.assign(element("button", "Close"), { onclick: () => showUnopened([]) });
  byId("unopened").replaceChildren(...(failures.length > 0 ? [element("p", failures.join("\n")), close] : []));
  if (failures.length > 0) byId("unopened").scrollIntoView({ block: "nearest" });
}
