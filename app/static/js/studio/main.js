// Wires up the studio's editor and its panels.
import { EditorView, yaml } from "../../vendor/editor.js";
import { Editor } from "../editor.js";
import "../file-preview.js";
import { problemNotice, requestHtml, requestJson } from "../requests.js";
import "../splitters.js";
import { numpyPython } from "../workspace/completion.js";
import { Autosave } from "./autosave.js";
import { pythonInBlocks } from "./blocks.js";
import { confirmed, Files } from "./files.js";
import { Notice } from "./notice.js";

const PREVIEW_PAUSE_MS = 700;
// A review runs every mutant, and waits its turn in the queue.
const PATIENT = { timeoutMs: 15 * 60_000 };
const find = (selector) => document.querySelector(selector);
const fragment = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
const draft = JSON.parse(find("#draft-data").textContent);
const base = `/studio/${draft.id}`;
let previewTimer;
let starter = "";

const editor = new Editor(find("#yaml"), {
  text: draft.text,
  label: "The exercise, as YAML",
  language: [pythonInBlocks, yaml(), EditorView.lineWrapping],
  indent: "  ",
  onEdit() {
    autosave.edited();
    find("#outdated").hidden = false;
    find("#upload-problem").replaceChildren();
    clearTimeout(previewTimer);
    previewTimer = setTimeout(refresh, PREVIEW_PAUSE_MS);
  },
});
const code = new Editor(find("#code"), { text: "", label: "A submission", language: numpyPython, indent: "    ", onEdit() {} });
const notice = new Notice(find("#draft-notice"));
const files = new Files(draft, editor, () => Promise.all([files.show(), autosave.sync()]));
const autosave = new Autosave(draft, editor, find("#save-state"), notice, showState);

// An open dialog is left as the author saw it, so that the server can tell their choice from a stale default.
function showState({ badges, is_public: isPublic, files: stamp }) {
  if (stamp !== draft.files) {
    draft.files = stamp;
    find("#outdated").hidden = false;
    refresh();
  }
  find("#badges").innerHTML = badges;
  if (!find("#publish").open) find("#publish form").dataset.wasPublic = isPublic ? "yes" : "";
}

function refresh() {
  preview();
  if (!find("#files").hidden) files.show();
}

function markFindings(panel) {
  const findings = [...panel.querySelectorAll("[data-mark]")];
  editor.mark(findings.map((each) => ({ line: Number(each.dataset.mark), message: each.lastElementChild.textContent })));
}

// While the file is at fault, the last good preview stays up under the message.
async function preview() {
  const { text } = editor;
  try {
    const reply = fragment(await requestHtml(`${base}/preview`, { text }, PATIENT));
    if (text !== editor.text) return;
    find("#problems").replaceChildren(...reply.querySelector("[data-part=problems]").children);
    // The marks of a check of this same text say more.
    if (find("#review").hidden || !find("#outdated").hidden) markFindings(find("#problems"));
    const view = reply.querySelector("[data-part=view]");
    if (!view) return;
    if (code.text === starter) code.replace(view.dataset.starter);
    ({ starter } = view.dataset);
    find("#learner-view").replaceChildren(view);
    await drawInto(view.querySelector(".plots"), text, "");
  } catch (error) {
    if (text === editor.text) find("#problems").replaceChildren(problemNotice(error));
  }
}

async function drawInto(section, text, submission) {
  if (!section?.offsetParent) return;
  try {
    const [{ drawPlots }, plots] = await Promise.all([import("../workspace/plots.js"), requestJson(`${base}/plots`, { text, code: submission }, PATIENT)]);
    if (section.offsetParent) drawPlots(section, plots);
  } catch (error) {
    section.replaceChildren(problemNotice(error));
  }
}

// Says whether the panel now holds this request's answer: a slow one must not replace a later one.
async function fill(panel, path, body) {
  const waiting = Object.assign(document.createElement("p"), { className: "muted", textContent: "Working…" });
  panel.replaceChildren(waiting);
  const reply = await requestHtml(`${base}/${path}`, body, PATIENT).then(fragment, problemNotice);
  const isLatest = waiting.isConnected;
  waiting.replaceWith(reply);
  return isLatest;
}

async function review(path, extra) {
  const { text } = editor;
  find("#outdated").hidden = true;
  if ((await fill(find("#review-result"), path, { text, ...extra })) && text === editor.text) markFindings(find("#review"));
}

async function trySubmission() {
  const [panel, body] = [find("#submission-result"), { text: editor.text, code: code.text }];
  if (!(await fill(panel, "try", body))) return;
  code.mark(JSON.parse(panel.querySelector("[data-marks]")?.dataset.marks ?? "[]"));
  await drawInto(panel.querySelector(".plots:has(figure)"), body.text, body.code);
}

async function publish({ dataset, elements }) {
  const choice = { public: Boolean(elements.public.value), was_public: Boolean(dataset.wasPublic) };
  showPanel("review");
  if (files.isUploading) find("#review-result").replaceChildren(problemNotice(new Error("Nothing was published, since a file is still being uploaded.")));
  else if (await autosave.sync()) await review("publish", { text: autosave.saved, revision: autosave.revision, ...choice });
  else find("#review-result").replaceChildren(problemNotice(new Error("Nothing was published, since the draft is not saved. See the notice above it.")));
  autosave.sync();
}

async function textOf(file) {
  if (file.size > draft.mostBytes) throw new Error(`That file is larger than the limit of ${draft.mostBytes / 1024} KB.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("That file is not UTF-8. Save it as UTF-8.");
  }
}

// The server replaces the draft, and the editor then takes that in as it would a colleague's change.
async function uploadArchive(file) {
  const consequence = "The present text will be kept under Earlier drafts. Files that are in neither the zip nor a published version will be gone.";
  if (!(await confirmed("Replace the draft and its files with this zip?", consequence, "Replace it"))) return;
  if (!(await autosave.sync())) throw new Error("Nothing was uploaded, since the draft is not saved.");
  await files.send("archive", file, find("#archive-progress"));
  await autosave.sync();
  notice.clear("merged");
}

async function upload(file) {
  find("#upload-problem").replaceChildren();
  if (/\.zip$/i.test(file.name)) return uploadArchive(file);
  const text = await textOf(file);
  if (!text.trim()) throw new Error("That file is empty, so the draft stays as it is.");
  if (text.includes("\0")) throw new Error("That file is not text, so the draft stays as it is.");
  if (!(await confirmed("Replace the draft with this file?", "The present text will be kept under Earlier drafts.", "Replace it"))) return;
  await requestJson(`${base}/aside`, { text: editor.text, reason: "upload" });
  editor.replace(text);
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
    if (panel === "files") files.show();
    if (panel === "review") review("check");
  },
  try: trySubmission,
  check: () => review("check"),
  choose() {
    const { dataset, elements } = find("#publish form");
    elements.public.value = dataset.wasPublic;
    find("#publish").showModal();
  },
  publish: ({ form }) => publish(form),
  // What is on the screen, which may be neither saved nor the latest. Only the server can add the files to it.
  async download(link, event) {
    event.preventDefault();
    const isZip = draft.files && (await autosave.sync());
    const target = isZip ? { href: link.href, download: "" } : { href: URL.createObjectURL(new Blob([editor.text])), download: `${draft.id}.yaml` };
    Object.assign(document.createElement("a"), target).click();
  },
  addFiles: () => find("#add-files").click(),
  listFile: (button) => files.list(button),
  removeFile: (button) => files.remove(button),
  upload: () => find("#upload").click(),
  line: (button) => editor.goTo(Number(button.dataset.line)),
  settle: ({ dataset }) => autosave.settle(dataset.keep),
  dismiss: () => notice.clear("merged"),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button, event);
});
find("#upload").addEventListener("change", async ({ target }) => {
  if (target.files.length) await upload(target.files[0]).catch((error) => find("#upload-problem").replaceChildren(problemNotice(error)));
  target.value = "";
});
preview();
