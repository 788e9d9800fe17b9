// The library, in WebAssembly, on a thread of its own. `web/engine` is the other side.

import { WORKER_SCRIPT } from "./worker.js";

/**
 * @typedef {import("./files.js").Opened} Opened
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 *
 * @typedef {object} Problem As the library has it, in the terms of a config.
 * @property {string} kind One of `ProblemKind`.
 * @property {string | null} key Of the setting that it is about.
 * @property {string} message
 * @property {Record<string, string>[]} changes Each sets some keys so as to mend it.
 * @property {string | null} [plugin] The name of the plugin whose fault it is.
 *
 * @typedef {import("./plugin-host.js").Terms} Terms
 */

/** The share of its time that a plugin gets once it has run out of it, so that a race waits for a hung add-on only once. */
const SHARE_OF_SECOND_CHANCE = 0.1;

/** @type {Problem} */
export const NO_MEMORY = { kind: "Host", key: "width", message: "the browser could not make this, most likely for lack of memory", changes: [] };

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

/** @param {Opened} file */
export function requestToOpen({ kind, name, fileName }) {
  return kind === "picture" ? { picture: name } : { plugin: fileName };
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Map<string, Opened>} The files that the worker has, by their kinds and names. */
  #handed = new Map();
  /** @type {{ name: string, signal?: AbortSignal } | undefined} The last plugin that ran out of time, and in what work. */
  #overdue;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
  }

  /** Ends the worker, which frees its memory. The next request starts another. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#handed.clear();
  }

  /**
   * Answers one request after another. A request that is given up ends the worker, however long it had to go.
   * @param {unknown} request
   * @param {AbortSignal} [signal]
   * @param {Opened[]} files Those that the request names.
   * @param {Uint8Array} [attached] The file that it is about.
   */
  ask(request, signal, files = [], attached = undefined) {
    const answer = this.#queue.then(async () => {
      for (const file of files) await this.#handOver(file, signal);
      return this.#send(request, signal, attached);
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {Opened} file
   * @param {AbortSignal} [signal]
   */
  async #handOver(file, signal) {
    const key = `${file.kind} ${file.name}`;
    if (this.#handed.get(key) === file) return;
    await this.#send(requestToOpen(file), signal, file.bytes);
    this.#handed.set(key, file);
  }

  /**
   * @param {unknown} request
   * @param {AbortSignal} [signal]
   * @param {Uint8Array} [attached]
   * @returns {Promise<Bytes>}
   */
  async #send(request, signal, attached = new Uint8Array()) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(WORKER_SCRIPT));
    const waiting = new AbortController();
    let timer = 0;
    /** @type {Bytes | Problem} */
    const outcome = await new Promise((done) => {
      /** @type {Terms | undefined} */
      let running;
      worker.onmessage = (/** @type {MessageEvent<import("./worker.js").Report>} */ { data: { answer, calling } }) => {
        clearTimeout(timer);
        if (answer !== undefined) return done(answer ?? (running ? faultOf(running, "PluginFailed", "it used up the browser's stack or memory") : NO_MEMORY));
        running = calling;
        if (calling) timer = this.#startTimer(calling, signal, done);
      };
      signal?.addEventListener("abort", () => done(NO_MEMORY), { signal: waiting.signal });
      worker.postMessage({ module: this.module, line: new TextEncoder().encode(`${JSON.stringify(request)}\n`), attached });
    });
    worker.onmessage = null;
    clearTimeout(timer);
    waiting.abort();
    if (!(outcome instanceof Uint8Array)) {
      this.stop();
      signal?.throwIfAborted();
      throw new EngineError([outcome]);
    }
    if (outcome.at(-1) === 0) throw new EngineError(parsed(outcome.subarray(0, -1)));
    return outcome.subarray(0, -1);
  }

  /**
   * @param {Terms} terms
   * @param {AbortSignal | undefined} signal
   * @param {(problem: Problem) => void} giveUp
   */
  #startTimer(terms, signal, giveUp) {
    const { name, seconds } = terms;
    const wasOverdue = this.#overdue?.name === name && this.#overdue.signal === signal && signal;
    return setTimeout(() => {
      this.#overdue = { name, signal };
      giveUp(faultOf(terms, "PluginTimedOut", `it timed out, still running after ${seconds} seconds`));
    }, 1000 * seconds * (wasOverdue ? SHARE_OF_SECOND_CHANCE : 1));
  }
}

/**
 * @param {Terms} terms Of the call that went wrong.
 * @param {string} kind
 * @param {string} message
 * @returns {Problem}
 */
function faultOf({ name }, kind, message) {
  return { kind, key: null, message, changes: [], plugin: name };
}
