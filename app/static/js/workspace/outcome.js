// The pane under the editor: it sends the code, and shows what comes back.
import { problemNotice, requestHtml, requestJson } from "../requests.js";
import { Marks } from "./marks.js";
import { sendSubmission } from "./submitting.js";

// A run is given this long, on top of the time that its exercise allows the code.
const [POLL_MS, RUN_PATIENCE_MS] = [600, 20_000];

function parse(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return template.content.firstElementChild;
}

export class Outcome {
  // Counts what has been asked for. The pane belongs to the latest.
  #turn = 0;
  #plots = null;
  #lastRun;
  #marks;
  // The latest submission that the server has not answered, and the code of each that has no verdict yet.
  #sending = null;
  #awaitingVerdict = new Set();

  constructor(pane, { id, runSeconds }, work, onSubmitted) {
    const { editor } = work;
    Object.assign(this, { pane, exercise: id, work, editor, onSubmitted, runOptions: { timeoutMs: RUN_PATIENCE_MS + 1000 * runSeconds } });
    this.#marks = new Marks(pane, editor, announce);
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) this.#drawPlots();
      width = contentRect.width;
    }).observe(pane);
  }

  // Runs the examples, or a call of the learner's own. It must not hide whether a submission arrived.
  async run(action, extra = {}) {
    const asked = JSON.stringify([action, this.work.text, extra]);
    if (this.#sending || (this.pane.ariaBusy === "true" && asked === this.#lastRun)) return;
    this.#lastRun = asked;
    await this.#takeTurn(async (code, show) => {
      show(parse(await requestHtml(`/exercises/${this.exercise}/${action}`, { code, ...extra }, this.runOptions)));
    });
  }

  // Follows a submission to its verdict, even if the pane has gone on to something else.
  async submit() {
    if (this.#awaitingVerdict.has(this.work.text)) return;
    await this.#takeTurn(async (code, show) => {
      this.#awaitingVerdict.add(code);
      try {
        for (let result = await this.#sendInOrder(code); ; result = await this.#askAgain(result)) {
          show(result);
          this.onSubmitted(result, code);
          if (result.dataset.status !== "queued") break;
        }
      } finally {
        this.#awaitingVerdict.delete(code);
      }
    });
  }

  async #sendInOrder(code) {
    const sending = (this.#sending = Promise.allSettled([this.#sending]).then(() => sendSubmission(this.exercise, code)));
    try {
      return parse(await sending);
    } finally {
      if (this.#sending === sending) this.#sending = null;
    }
  }

  async #askAgain(queued) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    return requestHtml(`/exercises/${this.exercise}/verdicts/${queued.dataset.id}`).then(parse, (error) => {
      // A server that is restarting will answer later. One that refuses will not.
      if (error.status < 400 || error.status >= 500) return queued;
      error.message += " Your submission is stored, and its verdict will be in your history.";
      throw error;
    });
  }

  async #takeTurn(send) {
    const turn = ++this.#turn;
    const [text, code] = [this.work.text, this.editor.text];
    this.pane.ariaBusy = "true";
    try {
      await send(text, (result) => turn === this.#turn && this.#fill(result, code));
      if (turn === this.#turn) this.#fetchPlots(code, turn);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#replace(problemNotice(error));
      announce(error.message);
    }
  }

  #fill(result, code) {
    this.#replace(result);
    this.#marks.show(result, code);
    announce(result.querySelector(".verdict").innerText);
  }

  #replace(content) {
    this.#plots = null;
    this.pane.replaceChildren(content);
    if (this.pane.ariaBusy === "true") this.pane.scrollIntoView({ block: "nearest" });
    this.pane.ariaBusy = "false";
    this.pane.scrollTop = 0;
  }

  async #fetchPlots(code, turn) {
    const template = document.querySelector("template#plots");
    const section = this.pane.querySelector(".plots");
    if (!template || !section) return;
    section.append(template.content.cloneNode(true));
    section.hidden = false;
    try {
      const numbers = requestJson(`/api/exercises/${this.exercise}/plots`, { code }, this.runOptions);
      const [{ drawPlots }, plots] = await Promise.all([import("./plots.js"), numbers]);
      if (turn !== this.#turn) return;
      this.#plots = () => drawPlots(section, plots);
      this.#drawPlots();
    } catch (error) {
      section.textContent = `The plots could not be drawn. ${error.message}`;
    }
  }

  #drawPlots() {
    this.#plots?.();
  }
}

function announce(text) {
  document.querySelector("#announcer").textContent = text;
}
