// The files that the visitor has opened in a live page. They last as long as the page does, and no link carries them.

import { addOnsIn, pluginOfKey } from "./config.js";

/**
 * @typedef {object} Opened
 * @property {"picture" | "plugin"} kind
 * @property {string} name What a config calls it.
 * @property {string} fileName
 * @property {Uint8Array} bytes
 * @property {boolean} [replacesShipped] Whether a shipped plugin had its name.
 */

/** @type {Opened[]} Each has a name of its own among its kind. */
let openedFiles = [];

/** @param {Opened} file It replaces any of the same name. */
export function keepFile(file) {
  openedFiles = [...openedFiles.filter(({ kind, name }) => kind !== file.kind || name !== file.name), file];
}

/** The files as they are now. One that is opened later doesn't change the list. */
export function filesNow() {
  return openedFiles;
}

/**
 * Those of `files` that the keys of a config name.
 * @param {Record<string, string>} config
 * @param {Opened[]} files
 */
export function filesFor(config, files) {
  const names = {
    plugin: [config.algo, ...addOnsIn(config), ...Object.keys(config).map(pluginOfKey)],
    picture: Object.keys(config).filter((key) => key === "outline" || pluginOfKey(key)).map((key) => config[key]),
  };
  return files.filter(({ kind, name }) => names[kind].includes(name));
}

/**
 * What a config calls a picture. As on the command line, a file such as `heart` needs a path, lest it be taken for a shape.
 * @param {string} fileName
 */
export function pictureName(fileName) {
  return /^[^:]*\.[^:]*$/.test(fileName) ? fileName.trim() : `./${fileName.trim()}`;
}

/**
 * Whether the value of an outline or of a picture option is the name of a file, and not a shape or words.
 * @param {string} value
 */
export function namesFile(value) {
  return value.includes(".") && !/^text:/i.test(value);
}
