// The library, in WebAssembly, on a thread of its own. `web/engine` is the other side.

/**
 * @typedef {{ memory: WebAssembly.Memory, resize: (len: number) => number, serve: () => number }} Exports
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 *
 * @typedef {object} Problem As the library has it, in the terms of a config.
 * @property {string} kind One of `ProblemKind`.
 * @property {string | null} key Of the setting that it is about.
 * @property {string} message
 * @property {Record<string, string>[]} changes Each sets some keys so as to mend it.
 */

/** The engine could not do what it was asked. */
export class EngineError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map(({ message }) => message).join("\n"));
    this.problems = problems;
  }
}

/**
 * Whether a picture failed as the engine's one font lacks a letter of some item, and not for its size.
 * @param {unknown} error
 */
export function isForLackOfLetter(error) {
  return error instanceof EngineError && /an item has .* which .* lacks/.test(error.message);
}

/** @param {Uint8Array} answer */
export function parsed(answer) {
  return JSON.parse(new TextDecoder().decode(answer));
}

/** The whole of the worker. It is sent there as text, so it can use nothing else of the page. */
function runEngine() {
  /** @type {Exports | undefined} */
  let engine;
  onmessage = ({ data: { module, request } }) => {
    try {
      engine ??= /** @type {Exports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module).exports));
      const { memory, resize, serve } = engine;
      // Addresses past 2 GiB come back as negative numbers, and any call may move the memory.
      const buffer = (/** @type {number} */ length) => {
        const start = resize(length) >>> 0;
        return new Uint8Array(memory.buffer, start, length);
      };
      buffer(request.length).set(request);
      const answer = buffer(serve() >>> 0).slice();
      postMessage(answer, { transfer: [answer.buffer] });
    } catch {
      engine = undefined;
      postMessage(null);
    }
  };
}

const WORKER_SCRIPT = URL.createObjectURL(new Blob([`(${runEngine})()`], { type: "text/javascript" }));

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
  }

  /** Ends the worker, which frees its memory. The next request starts another. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * Answers one request after another. A request that is given up ends the worker, however long it had to go.
   * @param {unknown} request
   * @param {AbortSignal} [signal]
   */
  ask(request, signal) {
    const answer = this.#queue.then(() => this.#send(request, signal));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {unknown} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Bytes>}
   */
  async #send(request, signal) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(WORKER_SCRIPT));
    const waiting = new AbortController();
    /** @type {Bytes | null} */
    const answer = await new Promise((done) => {
      worker.onmessage = ({ data }) => done(data);
      signal?.addEventListener("abort", () => done(null), { signal: waiting.signal });
      worker.postMessage({ module: this.module, request: new TextEncoder().encode(JSON.stringify(request)) });
    });
    waiting.abort();
    if (!answer) {
      this.stop();
      signal?.throwIfAborted();
      throw new EngineError([{ kind: "Host", key: "width", message: "the browser could not make this, most likely for lack of memory", changes: [] }]);
    }
    if (answer.at(-1) === 0) throw new EngineError(parsed(answer.subarray(0, -1)));
    return answer.subarray(0, -1);
  }
}
