// Shows what is wrong beside the control that it is about, with a button for each remedy.

import { byId, each, element } from "./dom.js";
import { fieldNamed } from "./fields.js";

/** @typedef {import("./advice.js").Complaint} Complaint */

/** @type {import("./main.js").Choose} */
let applyRemedy;

/** @param {import("./main.js").Choose} choose */
export function listenForRemedies(choose) {
  applyRemedy = choose;
}

/**
 * @param {string} words
 * @param {{ label: string, act: () => void }[]} offers
 */
export function complaintBox(words, offers) {
  const buttons = offers.map(({ label, act }) => Object.assign(element("button", label), { type: "button", onclick: act }));
  return Object.assign(element("div", element("p", words), ...buttons), { className: "complaint" });
}

/**
 * Replaces all the complaints on the page.
 * @param {Complaint[]} complaints
 */
export function showComplaints(complaints) {
  for (const box of each(".complaint")) box.remove();
  for (const field of each("#recipe [aria-invalid]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) field.removeAttribute(name);
  }
  // Each goes in straight after its field, so the last goes in first.
  complaints.toReversed().forEach(({ key, words, remedies }, at) => {
    const offers = remedies.map(({ label, change }) => ({ label, act: () => applyRemedy(change, { reveals: true }) }));
    const box = Object.assign(complaintBox(words, offers), { id: `complaint-${at}` });
    const field = fieldNamed(key);
    if (!field?.parentElement || field.parentElement.hidden) return byId("recipe").prepend(box);
    field.parentElement.after(box);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", box.id);
  });
}

/** Scrolls to the first complaint, which on a phone lies far from the maze. */
export function revealComplaint() {
  document.querySelector(".complaint")?.scrollIntoView({ block: "nearest" });
}
