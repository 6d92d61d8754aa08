// Wires up the studio's editor and its three panels.
import { yaml } from "../../vendor/editor.js";
import { Editor } from "../editor.js";
import { problemNotice, requestHtml, requestJson } from "../requests.js";
import "../splitters.js";
import { numpyPython } from "../workspace/completion.js";
import { Autosave } from "./autosave.js";

const PREVIEW_PAUSE_MS = 700;
const find = (selector) => document.querySelector(selector);
const draft = JSON.parse(find("#draft-data").textContent);
const base = `/studio/${draft.id}`;
let previewTimer;
let starter = "";

const editor = new Editor(find("#yaml"), {
  text: draft.text,
  label: "The exercise, as YAML",
  language: yaml(),
  indent: "  ",
  onEdit() {
    autosave.edited();
    clearTimeout(previewTimer);
    previewTimer = setTimeout(preview, PREVIEW_PAUSE_MS);
  },
});
const code = new Editor(find("#code"), { text: "", label: "A submission", language: numpyPython, indent: "    ", onEdit() {} });
const autosave = new Autosave(draft, editor, find("#save-state"), find("#notice"));

function markFindings(panel) {
  const findings = [...panel.querySelectorAll("[data-mark]")];
  editor.mark(findings.map((each) => ({ line: Number(each.dataset.mark), message: each.lastElementChild.textContent })));
}

// While the file is at fault, the last good preview stays up under the message.
async function preview() {
  const { text } = editor;
  try {
    const reply = document.createRange().createContextualFragment(await requestHtml(`${base}/preview`, { text }));
    if (text !== editor.text) return;
    find("#problems").replaceChildren(...reply.querySelector("[data-part=problems]").children);
    markFindings(find("#problems"));
    const view = reply.querySelector("[data-part=view]");
    if (!view) return;
    if (code.text === starter) code.replace(view.dataset.starter);
    ({ starter } = view.dataset);
    find("#learner-view").replaceChildren(view);
    await drawInto(view.querySelector(".plots"), text, "");
  } catch (error) {
    find("#problems").replaceChildren(problemNotice(error));
  }
}

async function drawInto(section, text, submission) {
  if (!section?.offsetParent) return;
  const [{ drawPlots }, plots] = await Promise.all([import("../workspace/plots.js"), requestJson(`${base}/plots`, { text, code: submission })]);
  drawPlots(section, plots);
}

async function fill(panel, path, extra = {}) {
  panel.ariaBusy = "true";
  panel.textContent = "Working…";
  try {
    panel.innerHTML = await requestHtml(`${base}/${path}`, { text: editor.text, ...extra });
    markFindings(panel);
  } catch (error) {
    panel.replaceChildren(problemNotice(error));
  }
  panel.ariaBusy = "false";
}

function showPanel(name) {
  for (const tab of document.querySelectorAll("[data-panel]")) {
    tab.ariaPressed = tab.dataset.panel === name;
    find(`#${tab.dataset.panel}`).hidden = tab.dataset.panel !== name;
  }
}

const actions = {
  tab({ dataset: { panel } }) {
    showPanel(panel);
    if (panel === "preview") preview();
    if (panel === "review") fill(find("#review"), "check");
  },
  try: () => fill(find("#trial-result"), "try", { code: code.text }),
  async publish({ form }) {
    showPanel("review");
    await autosave.save();
    await fill(find("#review"), "publish", { revision: autosave.revision, public: Boolean(form.elements.public.value) });
  },
  async download(link, event) {
    event.preventDefault();
    await autosave.save();
    // What cannot be saved must still be able to leave the page.
    const file = editor.text === autosave.saved ? link.href : URL.createObjectURL(new Blob([editor.text]));
    Object.assign(document.createElement("a"), { href: file, download: `${draft.id}.yaml` }).click();
  },
  upload: () => find("#upload").click(),
  line: (button) => editor.goTo(Number(button.dataset.line)),
  theirs: () => autosave.settle({ keepMine: false }),
  mine: () => autosave.settle({ keepMine: true }),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button, event);
});
find("#upload").addEventListener("change", async ({ target }) => {
  try {
    editor.replace(new TextDecoder("utf-8", { fatal: true }).decode(await target.files[0].arrayBuffer()));
  } catch {
    find("#save-state").textContent = "That file is not UTF-8. Save it as UTF-8.";
  }
  target.value = "";
});
preview();
