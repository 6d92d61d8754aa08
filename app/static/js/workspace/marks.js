// Puts a result's marks in the editor. What the search has shown holds only for the code that was submitted, so its
// marks go at the first edit, and come back if that is undone.
import "../search.js";
import { lineName } from "./cells.js";

export class Marks {
  #code = null;
  #located = [];
  #wasEdited = false;

  constructor(pane, editor, announce) {
    Object.assign(this, { pane, editor });
    pane.addEventListener("located", ({ target }) => {
      if (!this.#located.length) announce(target.querySelector(".found").innerText);
      this.#takeLocated();
    });
    editor.onChange(() => this.#located.length && this.#wasEdited !== this.#isEdited && this.#showLocated());
  }

  // `result` has just been put in the pane, and is about `code`.
  show(result, code) {
    this.#code = code;
    this.editor.mark(this.#isEdited ? [] : JSON.parse(result.dataset.marks));
    this.#takeLocated();
  }

  get #isEdited() {
    return this.#code !== this.editor.text;
  }

  #takeLocated() {
    this.#located = JSON.parse(this.pane.querySelector("fault-search")?.dataset.marks ?? "[]");
    if (this.#located.length) this.#showLocated();
  }

  #showLocated() {
    const isEdited = (this.#wasEdited = this.#isEdited);
    this.editor.mark(isEdited ? [] : this.#located);
    this.pane.querySelector("fault-search .edited")?.toggleAttribute("hidden", !isEdited);
    const button = this.pane.querySelector("[data-action=line]");
    if (!button) return;
    button.dataset.line = this.#located[0].line;
    Object.assign(button, { hidden: isEdited, textContent: `Go to ${lineName(this.#code, this.#located[0].line)}` });
  }
}
