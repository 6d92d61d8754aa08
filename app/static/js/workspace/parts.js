// The lettered parts: their controls edit the learner's answers, and each shows how it last went.
import { problemNotice, requestHtml } from "../requests.js";
import { answersIn, split } from "./answer_lines.js";
import { figureAddress, uploadFigure } from "./figures.js";
import { optionNamed } from "./stored_choices.js";

const DRAWN = "drawn";
const sameAnswer = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const controlsOf = (part) => [...part.querySelectorAll("[name]")];

export class Parts {
  #parts = [...document.querySelectorAll("[data-part-key]")];
  // For each part, what it was last told and the answer that this was about.
  #told = new Map();
  // For each part, its latest change of figure.
  #uploads = new Map();

  constructor(exercise, work) {
    Object.assign(this, { exercise, work });
    for (const part of this.#parts) this.#listenTo(part);
    work.onAnswersReplaced(() => this.#fill());
    this.#fill();
    if (exercise.submitted !== null) this.show(document.querySelector("#part-states").content, exercise.submitted);
    const practised = this.#parts.filter((part) => part.querySelector("[data-practice]") && this.#answerTo(part));
    if (practised.length > 0) this.check(practised);
  }

  // Waits for the figures that are on their way. If one does not arrive, its part says so and the action is dropped.
  async afterUploads(action) {
    if (this.#uploads.size === 0 || !(await Promise.all(this.#uploads.values())).includes(false)) action();
  }

  // Takes the states of these parts from what the server said of the text.
  show(states, text, parts = this.#parts) {
    const answers = answersIn(split(text).rest);
    for (const part of parts) {
      const { partKey } = part.dataset;
      const state = states.querySelector(`[data-state-of="${partKey}"]`);
      if (state && state.dataset.state !== "unanswered") this.#tell(part, state.cloneNode(true), answers.get(partKey));
      else this.#tell(part, part.querySelector("[data-practice]") && parts !== this.#parts ? state : null);
    }
  }

  // Asks how the answers are read, which for a practice question is its verdict. `only` is the one state worth showing.
  async check(parts, only) {
    const { text } = this.work;
    try {
      const innerHTML = await requestHtml(`/exercises/${this.exercise.id}/check`, { code: text });
      const states = Object.assign(document.createElement("template"), { innerHTML }).content;
      const isWanted = (part) => !only || states.querySelector(`[data-state-of="${part.dataset.partKey}"]`)?.dataset.state === only;
      this.show(states, text, parts.filter(isWanted));
    } catch (error) {
      for (const part of only ? [] : parts) this.#tell(part, problemNotice(error), this.#answerTo(part));
    }
  }

  removeFigure(part) {
    this.#uploads.delete(part);
    this.#answer(part, "");
    this.#fill();
    part.querySelector("input").focus();
  }

  #listenTo(part) {
    const { kind } = part.dataset;
    if (kind === "figure") {
      const take = (event, [file]) => file && (event.preventDefault(), this.#upload(part, file));
      part.querySelector("[type=file]").addEventListener("change", (event) => (take(event, event.target.files), (event.target.value = "")));
      part.querySelector("[data-drawn]")?.addEventListener("change", ({ target }) => {
        this.#uploads.delete(part);
        this.#answer(part, target.checked ? DRAWN : "");
        this.#fill();
      });
      part.addEventListener("paste", (event) => take(event, event.clipboardData.files));
      part.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
      part.addEventListener("dragover", (event) => event.preventDefault());
      return;
    }
    part.addEventListener("input", ({ target }) => {
      const ticked = () => controlsOf(part).filter((each) => each.checked).map((each) => each.value);
      this.#answer(part, target.type === "checkbox" ? ticked() : target.value);
    });
    if (kind !== "number") return;
    // Before an attempt is spent on it.
    part.addEventListener("change", () => this.check([part], "unreadable"));
    part.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.name && part.querySelector("[data-practice]")?.click());
  }

  #upload(part, file) {
    const waiting = Object.assign(document.createElement("p"), { className: "muted small", textContent: "Sending the picture…" });
    this.#tell(part, waiting, this.#answerTo(part));
    const finish = (show) => this.#uploads.get(part) === upload && (this.#uploads.delete(part), show());
    const upload = uploadFigure(this.exercise.id, file, this.exercise.figureBytes).then(
      (answer) => (finish(() => (this.#tell(part, null), this.#answer(part, answer), this.#fill())), true),
      (error) => (finish(() => this.#tell(part, problemNotice(error), this.#answerTo(part))), false),
    );
    this.#uploads.set(part, upload);
  }

  #answerTo(part) {
    return this.work.answers.get(part.dataset.partKey);
  }

  #answer(part, value) {
    this.work.answer(part.dataset.partKey, value);
    this.#showState(part);
  }

  #tell(part, state, answer) {
    this.#told.set(part, { state, answer });
    this.#showState(part);
  }

  // What was said of another answer is not shown.
  #showState(part) {
    const { state, answer } = this.#told.get(part) ?? {};
    const slot = part.querySelector("[aria-live]");
    if (!state || !sameAnswer(answer, this.#answerTo(part))) slot.replaceChildren();
    else if (slot.firstChild !== state) slot.replaceChildren(state);
  }

  #fill() {
    for (const part of this.#parts) {
      const given = [this.#answerTo(part) ?? []].flat();
      const controls = controlsOf(part);
      if (part.dataset.kind === "choice") {
        const chosen = given.map((answer) => optionNamed(answer, controls.map(({ value }) => value)));
        for (const control of controls) control.checked = chosen.includes(control.value);
      } else if (part.dataset.kind === "figure") {
        const [picture, remove] = part.querySelectorAll("img.figure, [data-action=remove-figure]");
        picture.hidden = remove.hidden = given.length === 0 || given[0] === DRAWN;
        for (const box of part.querySelectorAll("[data-drawn]")) box.checked = given[0] === DRAWN;
        if (!picture.hidden) picture.src = figureAddress(given[0]);
      } else if (controls[0] && controls[0].value !== given.join("\n")) {
        controls[0].value = given.join("\n");
      }
      this.#showState(part);
    }
  }
}
