// Hands a link or a text to the system, for the user to pass on.

import { PAGE } from "./data.js";
import { notify } from "./dom.js";

/**
 * Offers the system's ways of sharing, or else the clipboard, or else the link to copy by hand.
 * @param {string} url
 * @param {string} [caveat] What the link can't carry.
 */
export async function offerLink(url, caveat) {
  if ("share" in navigator) {
    if (caveat) notify(caveat);
    const isDone = await navigator.share({ title: PAGE.title, url }).then(() => true, ({ name }) => name === "AbortError");
    if (isDone) return;
  }
  const reach = url.startsWith("file:") && "It opens only on this device, as the page is a file";
  if (await copied(url)) notify(["Link copied", reach, caveat].filter(Boolean).join(". "));
  else prompt(["Copy this link", caveat].filter(Boolean).join(". "), url);
}

/**
 * Whether `text` got into the clipboard. A page that is served over plain HTTP has none.
 * @param {string} text
 */
export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
