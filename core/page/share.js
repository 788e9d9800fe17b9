// Passing a maze on: as a link, or as the command that makes it.

import { revealComplaint } from "./complaints.js";
import { byId, listed, notify } from "./dom.js";
import { copied, offerLink } from "./handing.js";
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

function shareLink() {
  const files = listed(filesInUse().map(({ fileName }) => `“${fileName}”`));
  return offerLink(linkToSelection(), files && `A link can't carry a file, so send ${files} too`);
}

async function copyCommand() {
  const supplied = await selectedMaze().catch(revealComplaint);
  if (!supplied) return notify("Nothing was copied, as that maze can't be made");
  if (await copied(supplied.facts.command)) return notify("Command copied");
  getSelection()?.selectAllChildren(byId("command"));
  byId("command").scrollIntoView({ block: "nearest" });
  notify("The command is selected, ready to copy");
}
