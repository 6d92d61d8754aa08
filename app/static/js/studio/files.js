// The studio's Files panel: uploads, lists and removes a draft's files.
import { problemNotice, requestHtml, requestJson, sendFile } from "../requests.js";
import { changesBetween } from "./merge.js";

const find = (selector) => document.querySelector(selector);

export async function confirmed(question, consequence, answer) {
  const dialog = find("#replace");
  dialog.querySelector("h2").textContent = question;
  dialog.querySelector("p").textContent = consequence;
  dialog.querySelector("[value=yes]").textContent = answer;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue === "yes";
}

export class Files {
  #uploads = 0;
  #turn = Promise.resolve();
  #shown;
  #asked = 0;

  constructor({ id, mostFileBytes }, editor, onChange) {
    Object.assign(this, { base: `/studio/${id}`, mostFileBytes, editor, onChange });
    addEventListener("beforeunload", (event) => this.#uploads && event.preventDefault());
    find("#add-files").addEventListener("change", ({ target }) => {
      this.#add([...target.files]);
      target.value = "";
    });
    find("#files").addEventListener("dragover", (event) => event.preventDefault());
    find("#files").addEventListener("drop", (event) => {
      event.preventDefault();
      this.#add([...event.dataTransfer.files]);
    });
  }

  get isUploading() {
    return this.#uploads > 0;
  }

  // A list that is unchanged stays, so that its buttons keep the focus.
  async show() {
    const asked = ++this.#asked;
    const html = await requestHtml(`${this.base}/files/panel`, { text: this.editor.text }).catch((error) => problemNotice(error).outerHTML);
    if (asked === this.#asked && html !== this.#shown) find("#file-list").innerHTML = this.#shown = html;
  }

  list(button) {
    const body = { name: button.closest("li").dataset.name, field: button.dataset.field };
    return this.#inTurn(async () => {
      const { text } = this.editor;
      const listed = await requestJson(`${this.base}/files/list`, { text, ...body });
      if (text !== this.editor.text) throw new Error("The text changed meanwhile, so the file was not listed. Try again.");
      this.editor.view.dispatch({ changes: changesBetween(text, listed) });
    });
  }

  async remove(button) {
    const { name, digest } = button.closest("li").dataset;
    if (!(await confirmed(`Remove ${name} from the draft?`, "Published versions keep their own copy.", "Remove it"))) return;
    await this.#inTurn(() => requestJson(`${this.base}/files/remove`, { name, seen: digest }));
  }

  // Sends a file to a path below the draft's, with its progress shown in `place`.
  async send(path, file, place) {
    if (file.size > this.mostFileBytes) throw new Error(`${file.name} is larger than the limit of ${Math.floor(this.mostFileBytes / 2 ** 20)} MB.`);
    const line = find("#upload-progress").content.firstElementChild.cloneNode(true);
    line.querySelector("span").textContent = `Uploading ${file.name}…`;
    place.append(line);
    this.#uploads++;
    try {
      await sendFile(`${this.base}/${path}`, file, (share) => (line.querySelector("progress").value = share));
    } finally {
      this.#uploads--;
      line.remove();
    }
  }

  async #add(files) {
    const folder = find("#file-folder").value.trim().replaceAll("\\", "/").replace(/\/*$/, "/").replace(/^\.?\/$/, "");
    const rows = [...find("#file-list").querySelectorAll("li")];
    const uploads = files.map((file) => {
      const name = (folder + file.name).normalize();
      return { file, name, seen: rows.find((row) => row.dataset.name === name)?.dataset.digest ?? "" };
    });
    const taken = uploads.filter(({ seen }) => seen).map(({ name }) => name);
    if (taken.length && !(await confirmed(`Replace ${taken.join(", ")}?`, "Published versions keep their own copy.", "Replace"))) return;
    find("#file-news").replaceChildren();
    for (const { file, name, seen } of uploads) {
      this.#inTurn(() => this.send(`files?${new URLSearchParams({ name, seen })}`, file, find("#file-news")), `${name} was not uploaded. `);
    }
  }

  #inTurn(step, failure) {
    if (!failure) find("#file-news").querySelectorAll(".notice").forEach((each) => each.remove());
    const report = (error) => find("#file-news").append(problemNotice({ ...error, message: (failure ?? "") + error.message }));
    return (this.#turn = this.#turn.then(step).catch(report).then(this.onChange));
  }
}
