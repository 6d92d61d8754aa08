// A learner's code and answers as the one text that is saved and submitted. To the drafts, it stands for the editor.
import { answersIn, linesFor, split } from "./answer_lines.js";

export class Work {
  // What follows the code, kept as it came so that opening a draft does not change it.
  #rest;
  // The text before the last replacement, and the answers after it.
  #replaced;
  #listeners = [];

  // `newEditor` is given the code, and what to call at each edit.
  constructor(text, { hasQuestions, newEditor, onEdit }) {
    this.split = hasQuestions ? split : (code) => ({ code, rest: "" });
    const { code, rest } = this.split(text);
    this.#rest = rest;
    this.onEdit = onEdit;
    this.editor = newEditor(code, () => this.#codeEdited());
  }

  get text() {
    return this.withCode(this.editor.text);
  }

  get answers() {
    return answersIn(this.#rest);
  }

  withCode(code) {
    return code + (code && this.#rest.startsWith("#") ? "\n" : "") + this.#rest;
  }

  // Hears of answers that did not come through `answer`.
  onAnswersReplaced(listener) {
    this.#listeners.push(listener);
  }

  answer(variable, value) {
    const { answers } = this;
    if (value.length > 0) answers.set(variable, value);
    else answers.delete(variable);
    this.#rest = linesFor(answers);
    this.onEdit();
  }

  replace(text, { isEdit = true } = {}) {
    const { code, rest } = this.split(text);
    const before = { code: this.editor.text, rest: this.#rest };
    this.#replaced = undefined;
    this.#setRest(rest);
    if (code === before.code) return void (isEdit && this.onEdit());
    this.editor.replace(code, { isEdit });
    this.#replaced = { before, rest };
  }

  #codeEdited() {
    // Undoing a replacement in the editor brings back the answers that went with the code.
    if (this.#replaced?.before.code === this.editor.text) {
      if (this.#rest === this.#replaced.rest) this.#setRest(this.#replaced.before.rest);
      this.#replaced = undefined;
    }
    this.onEdit();
  }

  #setRest(rest) {
    if (rest === this.#rest) return;
    this.#rest = rest;
    for (const listener of this.#listeners) listener();
  }
}
