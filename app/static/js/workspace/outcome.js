// The pane under the editor: it sends the code, and shows what comes back.
import { problemNotice, requestHtml, requestJson } from "../requests.js";

const POLL_MS = 600;

export class Outcome {
  #turn = 0;
  #plots = null;

  constructor(pane, exercise, editor) {
    Object.assign(this, { pane, exercise, editor });
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) this.#drawPlots();
      width = contentRect.width;
    }).observe(pane);
  }

  // Gives the status, or nothing if there is none to give.
  async show(action, extra = {}) {
    if (this.pane.ariaBusy === "true") return;
    const turn = ++this.#turn;
    const code = this.editor.text;
    const base = `/exercises/${this.exercise}`;
    this.pane.ariaBusy = "true";
    try {
      let result = this.#fill(await requestHtml(`${base}/${action}`, { code, ...extra }), code);
      this.pane.scrollIntoView({ block: "nearest" });
      while (result.status === "queued") {
        await new Promise((resume) => setTimeout(resume, POLL_MS));
        const html = await requestHtml(`${base}/verdicts/${result.id}`).catch((error) => {
          // A server that is restarting will answer later. One that refuses will not.
          if (error.status >= 400 && error.status < 500) throw error;
        });
        if (turn !== this.#turn) return;
        if (html) result = this.#fill(html, code);
      }
      this.#fetchPlots(code, turn);
      return result.status;
    } catch (error) {
      this.pane.replaceChildren(problemNotice(error));
      this.pane.ariaBusy = "false";
      announce(error.message);
    }
  }

  #fill(html, code) {
    this.#plots = null;
    this.pane.innerHTML = html;
    this.pane.ariaBusy = "false";
    this.pane.scrollTop = 0;
    const result = this.pane.firstElementChild.dataset;
    this.editor.mark(code === this.editor.text ? JSON.parse(result.marks) : []);
    const left = this.pane.querySelector("[data-attempts-left]");
    if (left) document.querySelector("#attempts-left")?.replaceChildren(left.textContent);
    announce(this.pane.querySelector(".verdict").innerText);
    return result;
  }

  async #fetchPlots(code, turn) {
    const template = document.querySelector("template#plots");
    const section = this.pane.querySelector(".plots");
    if (!template || !section) return;
    section.append(template.content.cloneNode(true));
    section.hidden = false;
    try {
      const [{ drawPlots }, plots] = await Promise.all([import("./plots.js"), requestJson(`/api/exercises/${this.exercise}/plots`, { code })]);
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
