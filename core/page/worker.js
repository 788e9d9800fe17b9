// What runs on the engine's thread. `engine.js` speaks to it.

import { pluginHost } from "./plugin-host.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} resize
 * @property {() => number} serve
 * @property {(listener: number, kind: number) => boolean} hear
 *
 * @typedef {object} Report What the worker posts. One with neither part says that a plugin has returned.
 * @property {import("./engine.js").Bytes | null} [answer] Null if the engine has failed, and can't be asked again.
 * @property {import("./plugin-host.js").Terms} [calling] A plugin's code runs from now until the next report.
 */

/**
 * The whole of the worker. It is sent there as text, so it can use nothing else of the page.
 * @param {typeof pluginHost} importsFor
 */
function runEngine(importsFor) {
  /** @type {Exports} */
  let engine;
  // Addresses past 2 GiB come back as negative numbers, and any call may move the memory.
  const view = (/** @type {number} */ at, /** @type {number} */ length) => new Uint8Array(engine.memory.buffer, at >>> 0, length >>> 0);
  const buffer = (/** @type {number} */ length) => view(engine.resize(length), length);
  const page = importsFor({ view, put: (bytes) => buffer(bytes.length).set(bytes), hear: (listener, kind) => engine.hear(listener, kind) });
  onmessage = ({ data: { module, line, attached } }) => {
    try {
      engine ??= /** @type {Exports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module, { page }).exports));
      const request = buffer(line.length + attached.length);
      request.set(line);
      request.set(attached, line.length);
      const answer = buffer(engine.serve()).slice();
      postMessage({ answer }, { transfer: [answer.buffer] });
    } catch {
      postMessage({ answer: null });
    }
  };
}

export const WORKER_SCRIPT = URL.createObjectURL(new Blob([`(${runEngine})(${pluginHost})`], { type: "text/javascript" }));
