// The words and figures beside the replay of a run.

import { byId, element } from "../dom.js";
import { IS_OF_MICE } from "./contest.js";
import { numeral } from "./labels.js";
import { VERDICTS, badgeOf, verdictOf } from "./verdicts.js";

/** @param {import("./contest.js").Run} run */
export function giveAccountOf(run) {
  const verdict = verdictOf(run);
  const figures = {
    ...(IS_OF_MICE ? { Score: numeral(run.score, 2), Commands: numeral(run.commands) } : {}),
    Length: numeral(run.length),
    Shortest: numeral(run.shortest),
    Seconds: numeral(run.seconds, 2),
  };
  byId("name").replaceChildren(badgeOf(verdict), VERDICTS[verdict].words);
  byId("description").replaceChildren(element("bdi", run.program), " on ", element("bdi", run.maze));
  byId("fault").textContent = run.fault;
  byId("figures").replaceChildren(...Object.entries(figures).map(([label, figure]) =>
    element("div", element("dt", label), element("dd", figure))));
  byId("printed").hidden = run.stderr === "";
  byId("stderr").textContent = run.stderr;
  // What a program says last is most often why it failed.
  byId("stderr").scrollTop = byId("stderr").scrollHeight;
}
