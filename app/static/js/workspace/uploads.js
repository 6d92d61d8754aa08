// Puts a notebook or a Python file in the editor, whether it is chosen, dropped or pasted.
import { sendFile } from "../requests.js";
import { answersIn, linesFor } from "./answer_lines.js";

const NOTEBOOK = /^\ufeff?\s*\{\s*"(cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:/;
const MB = 2 ** 20;

export class Uploads {
  #latest;

  constructor(exercise, work, drafts) {
    Object.assign(this, { exercise, work, drafts, notice: document.querySelector("#upload-notice") });
    const [area, input] = [document.querySelector("#coding"), document.querySelector("#upload")];
    // In the capturing phase, or the editor would insert the file's text itself.
    const take = (event, file) => file && (event.preventDefault(), event.stopPropagation(), this.#open(file));
    input.addEventListener("change", (event) => (take(event, input.files[0]), (input.value = "")));
    area.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    area.addEventListener("drop", (event) => take(event, event.dataTransfer.files[0]), true);
    const pasted = (text) => NOTEBOOK.test(text) && new File([text], "The pasted notebook");
    area.addEventListener("paste", (event) => take(event, pasted(event.clipboardData.getData("text/plain"))), true);
  }

  // Waits for a file that is on its way, and drops the action if it does not arrive.
  async afterUpload(action) {
    if (this.#latest && !(await this.#latest)) return;
    this.notice.hidden = true;
    action();
  }

  #open(file) {
    const tell = (tone, textContent) => Object.assign(this.notice, { className: `notice ${tone}`, textContent, hidden: false });
    const finish = (show) => this.#latest === upload && ((this.#latest = undefined), show(), true);
    tell("", `Reading “${file.name}”…`);
    const upload = (this.#latest = this.#read(file).then(
      ({ code, answers }) =>
        finish(() => {
          // An answer on the page stays, unless the file gives another.
          this.drafts.replace(code + linesFor(new Map([...this.work.answers, ...answers])));
          tell("", `“${file.name}” is here, and is not yet submitted. What you had before is kept in History.`);
        }),
      (error) => (finish(() => tell("bad", `“${file.name}” was not opened. ${error.message}`)), false),
    ));
  }

  async #read(file) {
    const { id, notebookBytes, codeBytes } = this.exercise;
    if (file.size > notebookBytes) throw new Error(`It is larger than the limit of ${notebookBytes / MB} MB. Clear its outputs.`);
    if (/\.ipynb$/i.test(file.name) || NOTEBOOK.test(await file.slice(0, 1024).text())) {
      const taken = JSON.parse(await sendFile(`/api/exercises/${id}/notebooks`, file, () => {}));
      return { code: this.work.split(taken.code).code, answers: Object.entries(taken.answers) };
    }
    if (!/\.(py|txt)$/i.test(file.name)) throw new Error("Give a notebook (.ipynb) or a Python file (.py).");
    if (file.size > codeBytes) throw new Error(`It is larger than the limit of ${codeBytes / 1024} KB.`);
    const { code, rest } = this.work.split((await file.text()).replace(/\r\n?/g, "\n"));
    return { code, answers: answersIn(rest) };
  }
}
