// Passing a maze on: as a link, or as the command that makes it.

import { revealComplaint } from "./complaints.js";
import { PAGE } from "./data.js";
import { byId, listed, notify } from "./dom.js";
import { filesInUse, linkToSelection } from "./selection.js";
import { selectedMaze } from "./stage.js";

/** @param {() => void} sendTyping */
export function listenForSharing(sendTyping) {
  for (const [id, act] of Object.entries({ share: shareLink, copy: copyCommand })) {
    byId(id).addEventListener("click", () => {
      sendTyping();
      act();
    });
  }
}

/** Offers the system's ways of sharing, or else the clipboard, or else the link to copy by hand. */
async function shareLink() {
  const url = linkToSelection();
  const files = listed(filesInUse().map(({ fileName }) => `“${fileName}”`));
  const caveat = files && `A link can't carry a file, so send ${files} too`;
  if ("share" in navigator) {
    if (caveat) notify(caveat);
    const isDone = await navigator.share({ title: PAGE.title, url }).then(() => true, ({ name }) => name === "AbortError");
    if (isDone) return;
  }
  const reach = url.startsWith("file:") && "It opens only on this device, as the page is a file";
  if (await copied(url)) notify(["Link copied", reach, caveat].filter(Boolean).join(". "));
  else prompt(["Copy this link", caveat].filter(Boolean).join(". "), url);
}

async function copyCommand() {
  const supplied = await selectedMaze().catch(revealComplaint);
  if (!supplied) return notify("Nothing was copied, as that maze can't be made");
  if (await copied(supplied.facts.command)) return notify("Command copied");
  getSelection()?.selectAllChildren(byId("command"));
  byId("command").scrollIntoView({ block: "nearest" });
  notify("The command is selected, ready to copy");
}

/**
 * Whether `text` got into the clipboard. A page that is served over plain HTTP has none.
 * @param {string} text
 */
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
