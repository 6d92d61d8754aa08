// Fills in a file's preview when the <details> around it is first opened.
import { problemNotice, requestHtml } from "./requests.js";

class FilePreview extends HTMLElement {
  #isAsked = false;

  connectedCallback() {
    this.parentElement.addEventListener("toggle", () => this.#fill());
    this.#fill();
  }

  async #fill() {
    if (this.#isAsked || !this.parentElement.open) return;
    this.#isAsked = true;
    this.replaceChildren(Object.assign(document.createElement("p"), { className: "muted small", textContent: "Reading…" }));
    try {
      this.innerHTML = await requestHtml(this.dataset.address, undefined, { timeoutMs: 120_000 });
    } catch (error) {
      this.#isAsked = false;
      this.replaceChildren(problemNotice(error));
    }
  }
}

customElements.define("file-preview", FilePreview);
