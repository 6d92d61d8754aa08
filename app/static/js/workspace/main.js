// Wires up the exercise page.
import { Editor } from "../editor.js";
import { requestHtml } from "../requests.js";
import "../splitters.js";
import { numpyPython } from "./completion.js";
import { Drafts } from "./drafts.js";
import { Outcome } from "./outcome.js";

const find = (selector) => document.querySelector(selector);
const exercise = JSON.parse(find("#exercise-data").textContent);
const SAVE_STATES = { "": "", saving: "Saving…", saved: "Saved", offline: "Not saved yet", "signed-out": "Not saved yet", refused: "Not saved" };

const drafts = new Drafts(exercise, (state, message) => {
  if (state in SAVE_STATES) find("#save-state").textContent = SAVE_STATES[state];
  if (state === "refused") find("[data-draft=refused]").textContent = message;
  for (const notice of document.querySelectorAll("[data-draft]")) {
    const staysUp = notice.dataset.draft === "diverged" && !notice.hidden;
    notice.hidden = notice.dataset.draft !== state && !staysUp;
  }
});
const editor = new Editor(find(".editor"), {
  text: drafts.initialText,
  label: "Your code",
  language: numpyPython,
  indent: "    ",
  onEdit: () => drafts.edited(),
});
drafts.attach(editor);
const outcome = new Outcome(find(".outcome"), exercise.id, editor);

async function updateHelp(path, body, focusOn) {
  try {
    find("#help").innerHTML = await requestHtml(`/exercises/${exercise.id}/${path}`, body);
    // Someone who has gone back to typing keeps their place.
    if (focusOn && document.activeElement === document.body) [...document.querySelectorAll(focusOn)].at(-1).focus();
  } catch (error) {
    Object.assign(find("#help-problem"), { hidden: false, textContent: error.message });
  }
}

const actions = {
  run: () => outcome.show("run"),
  async submit() {
    if ((await outcome.show("submit")) !== "accepted") return;
    find("#solved").hidden = false;
    await updateHelp("help");
  },
  reset: () => editor.replace(exercise.starter),
  // A double click must not spend two hints.
  hint: (_, event) => event.detail < 2 && updateHelp("hint", {}, ".hint"),
  "give-up": () => updateHelp("give-up", {}, "#solution"),
  line: (button) => editor.goTo(Number(button.dataset.line)),
  dismiss: (button) => (button.closest(".notice").hidden = true),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button, event);
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "s") drafts.save();
  else if (!event.repeat) actions[event.shiftKey ? "submit" : "run"]();
});
find("form.try").addEventListener("submit", (event) => {
  event.preventDefault();
  outcome.show("try", { call: event.target.elements.call.value });
});
