// Wires up the exercise page.
import { Editor } from "../editor.js";
import { requestHtml } from "../requests.js";
import "../splitters.js";
import { WatchPanel } from "../watch/panel.js";
import { gutterNumber } from "./cells.js";
import { numpyPython } from "./completion.js";
import { draftNotices } from "./draft_notices.js";
import { Drafts } from "./drafts.js";
import { Outcome } from "./outcome.js";
import { Parts } from "./parts.js";
import { Uploads } from "./uploads.js";
import { Work } from "./work.js";

const find = (selector) => document.querySelector(selector);
const exercise = JSON.parse(find("#exercise-data").textContent);

const drafts = new Drafts(exercise, draftNotices);
const work = new Work(drafts.text, {
  hasQuestions: exercise.hasQuestions,
  newEditor: (text, onEdit) => new Editor(find(".editor"), { text, label: "Your code", language: numpyPython, indent: "    ", onEdit, formatNumber: gutterNumber }),
  onEdit: () => drafts.edited(),
});
const { editor } = work;
drafts.attach(work);
const parts = new Parts(exercise, work);
const uploads = new Uploads(exercise, work, drafts);
const outcome = new Outcome(find(".outcome"), exercise, work, (result, text) => {
  const states = result.querySelector("template[data-part-states]");
  if (states) parts.show(states.content, text);
  const assignments = result.querySelector("template[data-assignments]");
  if (assignments) find("#assignments")?.replaceWith(assignments.content.cloneNode(true));
  if (result.dataset.status !== "accepted") return;
  find("#solved").hidden = false;
  updateHelp("help");
});
const watch = find(".watch") && new WatchPanel(find(".watch"), outcome);

async function updateHelp(path, body, focusOn) {
  try {
    find("#help").innerHTML = await requestHtml(`/exercises/${exercise.id}/${path}`, body);
    find("fault-search")?.refresh();
    // Someone who has gone back to typing keeps their place.
    if (focusOn && document.activeElement === document.body) [...document.querySelectorAll(focusOn)].at(-1).focus();
  } catch (error) {
    Object.assign(find("#help-problem"), { hidden: false, textContent: error.message });
  }
}

const actions = {
  run: () => exercise.hasCode && (watch?.close(), uploads.afterUpload(() => outcome.run("run"))),
  submit: () => (watch?.close(), uploads.afterUpload(() => parts.afterUploads(() => outcome.submit()))),
  check: (button) => parts.check([button.closest(".part")]),
  "remove-figure": (button) => parts.removeFigure(button.closest(".part")),
  upload: () => find("#upload").click(),
  reset: () => drafts.replace(work.withCode(exercise.starter)),
  "show-unstorable": () => drafts.settleUnstorable({ isWanted: true }),
  "discard-unstorable": () => drafts.settleUnstorable({ isWanted: false }),
  hint: (button) => updateHelp(`hint?number=${button.dataset.number}`, {}, ".hint"),
  "give-up": () => updateHelp("give-up", {}, "#solution"),
  line: (button) => editor.goTo(Number(button.dataset.line)),
  dismiss: (button) => (button.closest(".notice").hidden = true),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  // The answer to a first click can come before the second, which would then spend another attempt or hint.
  if (button && event.detail < 2) actions[button.dataset.action](button);
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "s") drafts.save();
  else if (!event.repeat) actions[event.shiftKey ? "submit" : "run"]();
});
find("form.own-call").addEventListener("submit", (event) => {
  event.preventDefault();
  const call = event.target.elements.call.value;
  if (event.submitter?.name === "watch") return watch.open({ call, name: "Your call", opener: event.submitter });
  watch?.close();
  outcome.run("try", { call });
});
