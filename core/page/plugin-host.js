// Runs `.wasm` plugins for the engine, on its thread. `web/engine/src/browser.rs` is the other side, and the
// library there makes sense of all the bytes.

/**
 * @typedef {object} Terms Of one call.
 * @property {string} name Of the plugin.
 * @property {number} initial The pages of memory that it starts with.
 * @property {number} maximum
 * @property {number} seconds
 *
 * @typedef {object} EngineAccess
 * @property {(at: number, length: number) => Uint8Array<ArrayBuffer>} view Of the engine's memory, until its next call.
 * @property {(bytes: Uint8Array) => void} put Into its buffer.
 * @property {(listener: number, kind: number) => boolean} hear
 */

/**
 * The functions that the engine imports. This is sent to the worker as text, so it can use nothing else of the page.
 * @param {EngineAccess} engine
 */
export function pluginHost(engine) {
  /** @type {Map<string, WebAssembly.Module>} */
  const modules = new Map();
  const textAt = (/** @type {number} */ at, /** @type {number} */ length) => new TextDecoder().decode(engine.view(at, length));
  /** @param {string} cause */
  const fail = (cause) => {
    engine.put(new TextEncoder().encode(cause));
    return false;
  };
  /** A browser's own words, without the name of its function or a place in the rewritten module. */
  const wordsOf = (/** @type {unknown} */ error) =>
    String(error instanceof Error ? error.message : error).replace(/^WebAssembly\.\w+\(\): | @\+\d+$|at offset \d+: /g, "");

  /**
   * What the plugin did, in the words that the program has for it.
   * @param {unknown} error
   * @param {WebAssembly.Memory} memory
   * @param {Terms} terms
   */
  function causeOfTrap(error, memory, { initial, maximum }) {
    const words = wordsOf(error);
    if (/call stack|too much recursion/i.test(words)) return "it overflowed its stack";
    if (!(error instanceof WebAssembly.RuntimeError)) return `it cannot be run: ${words}`;
    // A browser only denies a request for memory, and doesn't tell of it. The plugin then traps as it sees fit.
    const pages = memory.buffer.byteLength / 2 ** 16;
    const limit = `the ${Math.floor(maximum / 16)} MiB of memory that it may have at this size`;
    if (pages > initial && pages > maximum / 2) return `it trapped, most likely as it asked for more than ${limit}`;
    if (/unreachable/i.test(words)) return "it trapped at an `unreachable` instruction, as `abort`, a failed assertion and a request for too much memory do";
    if (/^(memory access|index) out of bounds/.test(words)) return "it trapped, as it reached outside its memory, by a bad pointer or by overflowing its stack";
    return `it trapped: ${words}`;
  }

  /**
   * Calls a fresh instance, and returns what it did wrong, if anything.
   * @param {Terms} terms
   * @param {Uint8Array | undefined} job
   * @param {number} listener
   */
  function call(terms, job, listener) {
    const memory = new WebAssembly.Memory(terms);
    /** @type {string | undefined} A module can catch what an import throws, so this is what counts. */
    let ending;
    /** @type {unknown} */
    let faultOfEngine;
    /** @type {(cause: string) => never} */
    const end = (cause) => {
      throw new Error((ending ??= cause));
    };
    /** @type {(importName: string, at: number, length: number) => Uint8Array} */
    const reach = (importName, at, length) => {
      if (ending) end(ending);
      const size = memory.buffer.byteLength;
      if (at + length > size) end(`it gave \`${importName}\` a bad pointer or length: ${length} bytes at ${at}, in a memory of ${size}`);
      return new Uint8Array(memory.buffer, at, length);
    };
    /** @param {number} at */
    const receive = (at) => (job ? reach("receive", at >>> 0, job.length).set(job) : end("it called `receive`, though there is no job"));
    /** @type {(kind: number, at: number, length: number) => void} */
    const send = (kind, at, length) => {
      const message = reach("send", at >>> 0, length >>> 0);
      try {
        engine.put(message);
        if (engine.hear(listener, kind >>> 0)) return;
      } catch (error) {
        faultOfEngine = error;
      }
      end("it has ended");
    };
    try {
      const module = /** @type {WebAssembly.Module} */ (modules.get(terms.name));
      const { exports } = new WebAssembly.Instance(module, { mazehost_1: { receive, send }, page: { memory } });
      const functions = /** @type {Record<string, (length?: number) => void>} */ (exports);
      functions._initialize?.();
      if (job) functions.mazehost_carve(job.length);
      else functions.mazehost_describe();
    } catch (error) {
      ending ??= causeOfTrap(error, memory, terms);
    }
    // The plugin has used up the stack or the memory while the engine was at work, which can't go on from there.
    if (faultOfEngine) throw faultOfEngine;
    return ending;
  }

  return {
    /** @type {(name: number, nameLength: number, module: number, moduleLength: number) => boolean} */
    compile(name, nameLength, module, moduleLength) {
      try {
        modules.set(textAt(name, nameLength), new WebAssembly.Module(engine.view(module, moduleLength)));
        return true;
      } catch (error) {
        return fail(`it is not WebAssembly that this browser can run: ${wordsOf(error)}`);
      }
    },
    /** @type {(termsAt: number, termsLength: number, job: number, jobLength: number, listener: number) => boolean} */
    run(termsAt, termsLength, job, jobLength, listener) {
      /** @type {Terms} */
      const terms = JSON.parse(textAt(termsAt, termsLength));
      // Nothing on this thread can stop a plugin, so the page keeps the time.
      postMessage({ calling: terms });
      const cause = call(terms, job ? engine.view(job, jobLength).slice() : undefined, listener);
      postMessage({});
      return cause === undefined || fail(cause);
    },
    /** @type {(line: number, length: number) => void} */
    print: (line, length) => console.log("%s", textAt(line, length)),
  };
}
