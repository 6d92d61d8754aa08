// Tells the learner whether their text is saved, and what became of other drafts. The words are in draft_notices.html.

const STATES = { none: "", saving: "Saving…", saved: "Saved", failed: "Not saved yet", "signed-out": "Not saved yet", refused: "Not saved" };
const find = (selector) => document.querySelector(selector);

function reveal(notice, cause) {
  const place = notice.querySelector("[data-cause]");
  // A screen reader would read the notice again at each keystroke.
  if (place && place.textContent !== cause) place.textContent = cause;
  notice.hidden = false;
}

export const draftNotices = {
  // These stay until they are dismissed.
  show: (name, cause) => reveal(find(`[data-draft-event=${name}]`), cause),
  hide: (name) => (find(`[data-draft-event=${name}]`).hidden = true),

  showState(state, cause, isAtRisk) {
    find("#save-state").textContent = STATES[state];
    for (const notice of document.querySelectorAll("[data-draft-state]")) {
      if (notice.dataset.draftState === state) reveal(notice, cause);
      else notice.hidden = true;
    }
    for (const part of document.querySelectorAll("[data-at-risk]")) part.hidden = part.dataset.atRisk !== String(isAtRisk);
  },
};
