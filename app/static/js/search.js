// The search for a submission's fault, wherever it is shown. It follows the search, and fires `located` at its end.
import { problemNotice, requestHtml } from "./requests.js";

const [PAUSE_MS, RETRY_MS] = [150, 2000];
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
// The server holds a request until its search ends. A page of searches takes turns, or it would use every connection.
let turn = Promise.resolve();

class FaultSearch extends HTMLElement {
  // Counts requests, so that a slow reply does not undo a later one.
  #asked = 0;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-search]")?.dataset.search;
      if (action === "slip") this.#ask("slip", {});
      if (action === "again") this.#ask("search?again=true");
    });
  }

  connectedCallback() {
    if (this.dataset.state === "under_way") turn = turn.then(() => this.#follow());
  }

  // For when the solution has opened, and the repair with it.
  refresh() {
    if (this.dataset.state === "done") this.#ask("search");
  }

  async #follow() {
    while (this.isConnected) {
      try {
        const fresh = await this.#fetch("search");
        if (fresh.dataset.state !== "under_way") return this.#become(fresh);
        await pause(PAUSE_MS);
      } catch (error) {
        // A server that is restarting will answer later. One that refuses will not.
        if (error.status >= 400 && error.status < 500) return this.replaceChildren(problemNotice(error));
        await pause(RETRY_MS);
      }
    }
  }

  async #ask(path, body) {
    const asked = ++this.#asked;
    try {
      const fresh = await this.#fetch(path, body);
      if (asked === this.#asked) this.#become(fresh);
    } catch (error) {
      this.querySelector(".notice")?.remove();
      this.append(Object.assign(problemNotice(error), { role: "alert" }));
    }
  }

  async #fetch(path, body) {
    const innerHTML = await requestHtml(`/submissions/${this.dataset.id}/${path}`, body);
    return Object.assign(document.createElement("template"), { innerHTML }).content.firstElementChild;
  }

  #become(fresh) {
    if (!this.isConnected) return;
    const hadFocus = this.contains(document.activeElement);
    const code = fresh.querySelector("template")?.content.firstElementChild;
    if (code) document.querySelector(`[data-code-of="${this.dataset.id}"]`)?.replaceChildren(...code.childNodes);
    this.replaceWith(fresh);
    if (hadFocus) fresh.querySelector(".slip, button")?.focus();
    if (fresh.querySelector(".found")) fresh.dispatchEvent(new CustomEvent("located", { bubbles: true }));
  }
}

customElements.define("fault-search", FaultSearch);
