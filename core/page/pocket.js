// The words under a game that has locks: their rule, and the keys that the player holds.

import { byId, element } from "./dom.js";
import { swatchOfItem } from "./emblems.js";

/**
 * @typedef {import("./data.js").Item} Item
 * @typedef {import("./colour.js").Palette} Palette
 */

/**
 * Such as "key A".
 * @param {Item} item A key, or a lock that needs it.
 */
export function nameOfKey({ text }) {
  return text ? `key ${text}` : "the key";
}

/**
 * @param {Item[]} keys Those that are held, one of each text.
 * @param {Palette} palette
 */
export function showPocket(keys, palette) {
  const tags = keys.map((key) => {
    const tag = Object.assign(element("b", key.text), { className: "emblem" });
    tag.style.setProperty("--swatch", swatchOfItem(key, palette));
    return tag;
  });
  const words = keys.length > 0 ? "Your keys:" : "A lock opens only for the key with its letter. You have no key yet.";
  byId("caption").replaceChildren(Object.assign(element("span", words, ...tags), { id: "pocket" }));
}
