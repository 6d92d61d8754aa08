// The notices above the studio's editor: why the draft is not saved, and what another editor did.
import { problemNotice } from "../requests.js";

export class Notice {
  #shown = new Map();

  constructor(parent) {
    this.parent = parent;
  }

  problem(error) {
    this.#show("problem", problemNotice(error));
  }

  merged(who) {
    this.#show("merged", fromTemplate("#merged-notice", who));
  }

  conflict(who, conflicts) {
    const element = fromTemplate("#conflict-notice", who);
    const row = (tag, sign) => (text) => Object.assign(document.createElement(tag), { textContent: `${sign} ${text}` });
    const rows = conflicts.flatMap(({ mine, theirs }) => [row("span", " ")("…"), ...theirs.map(row("del", "-")), ...mine.map(row("ins", "+"))]);
    element.querySelector("pre").append(...rows.slice(1));
    this.clear("merged");
    this.#show("conflict", element);
  }

  clear(kind) {
    this.#shown.get(kind)?.remove();
    this.#shown.delete(kind);
  }

  // One that is unchanged stays, so that its buttons keep the focus and it is not read out again.
  #show(kind, element) {
    if (this.#shown.get(kind)?.isEqualNode(element)) return;
    this.clear(kind);
    this.#shown.set(kind, this.parent.appendChild(element));
  }
}

function fromTemplate(selector, who) {
  const element = document.querySelector(selector).content.firstElementChild.cloneNode(true);
  element.querySelector("[data-who]").textContent = who;
  return element;
}
