// Decides, as the page opens, what becomes of the unsent texts that wait in this browser.
import { editCount, editsBy, includes } from "./lineages.js";

export const isUntouched = (code, starter) => ["", starter.replace(/\s/g, "")].includes(code.replace(/\s/g, ""));

// `current` is the server's current draft, if any, and `storedEdits` the lineages of all its drafts as one.
// `tabWriter` is who was writing in this tab before it was reloaded.
// Gives the entry to show in place of `current`, if any; those to keep as earlier drafts; and those not needed.
export function recover(waiting, { draft: current, storedEdits, starter }, tabWriter) {
  const isEditOfCurrent = ({ draft }) =>
    !current || (draft.id === current.id && draft.revision === current.revision) || includes(draft.lineage, current.lineage);
  const isStored = ({ draft }) => includes(storedEdits, draft.lineage) || (!draft.earlier && draft.code === current?.code);
  const isWorthless = (entry) => isUntouched(entry.draft.code, starter) && (entry.isGuests || !isEditOfCurrent(entry));

  const unsent = waiting.filter((entry) => !isStored(entry) && !isWorthless(entry));
  // Of two texts where one was edited from the other, the later comes first.
  const candidates = unsent.filter(({ draft }) => !draft.earlier).sort((a, b) => editCount(b.draft.lineage) - editCount(a.draft.lineage));
  const shown = candidates.find(({ draft }) => editsBy(draft.lineage, tabWriter)) ?? candidates.find(isEditOfCurrent);
  const earlier = unsent.filter((entry) => entry !== shown && !(shown && includes(shown.draft.lineage, entry.draft.lineage)));
  return { shown, earlier, needless: waiting.filter((entry) => entry !== shown && !earlier.includes(entry)) };
}
