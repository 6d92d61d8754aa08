// "Watch it run": a panel that takes the result's place, and shows what the code made on one call.
import { lineName } from "../workspace/cells.js";
import { problemNotice, requestJson } from "../requests.js";
import { element, sentence } from "./elements.js";
import { Listing } from "./listing.js";

export class WatchPanel {
  // Counts what has been asked for. The panel belongs to the latest.
  #turn = 0;
  // The call and its name, the code that it ran, and the control that asked for it.
  #watched = null;

  constructor(panel, outcome) {
    Object.assign(this, { panel, outcome, editor: outcome.editor, find: (selector) => panel.querySelector(selector) });
    this.editor.onChange(() => this.#showWhetherStale());
    this.find(".again").addEventListener("click", () => this.open(this.#watched));
    this.find(".back").addEventListener("click", () => this.#goBack());
    panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.#goBack());
    new MutationObserver(() => this.#addButtons()).observe(outcome.pane, { childList: true });
  }

  async open({ call, name, opener }) {
    const [turn, code] = [++this.#turn, this.editor.text];
    const scrolled = this.panel.hidden ? this.outcome.pane.scrollTop : this.#watched.scrolled;
    this.#watched = { call, name, opener, code, scrolled };
    this.find("h2 span").textContent = name;
    this.find(".call").textContent = call;
    if (this.panel.hidden) this.find(".run").replaceChildren(element("p", { className: "muted" }, "Running…"));
    this.#setOpen(true);
    this.panel.ariaBusy = "true";
    this.#showWhetherStale();
    this.find("h2").focus();
    const { exercise, runOptions } = this.outcome;
    const asked = requestJson(`/api/exercises/${exercise}/watches`, { code, call }, runOptions);
    const parts = await asked.then((report) => reportView(code, report), (error) => [problemNotice(error)]);
    if (turn !== this.#turn) return;
    this.find(".run").replaceChildren(...parts.filter(Boolean));
    this.panel.ariaBusy = "false";
    document.querySelector("#announcer").textContent = parts[0].innerText;
    // On a phone the panel has only now grown long enough to reach the top.
    if (this.panel.contains(document.activeElement)) this.find("header").scrollIntoView({ block: "start" });
  }

  close() {
    this.#turn += 1;
    this.#setOpen(false);
  }

  #goBack() {
    this.close();
    const { opener, scrolled } = this.#watched;
    this.outcome.pane.scrollTop = scrolled;
    (opener.isConnected ? opener : this.outcome.pane).focus();
  }

  #setOpen(isOpen) {
    const hadFocus = this.panel.contains(document.activeElement);
    this.panel.hidden = !isOpen;
    this.outcome.pane.hidden = isOpen;
    if (hadFocus && !isOpen) this.outcome.pane.focus();
  }

  #showWhetherStale() {
    if (this.panel.hidden) return;
    const isStale = this.editor.text !== this.#watched.code;
    this.panel.classList.toggle("stale", isStale);
    this.find(".staleness").hidden = !isStale;
  }

  #addButtons() {
    for (const shown of this.outcome.pane.querySelectorAll(".case[data-call]")) {
      const { call, name } = shown.dataset;
      const opener = this.find("template").content.firstElementChild.cloneNode(true);
      opener.ariaLabel = `Watch it run: ${name}`;
      opener.addEventListener("click", () => this.open({ call, name, opener }));
      shown.querySelector("pre").after(opener);
    }
  }
}

function reportView(code, report) {
  const { problem, result, output, blocks, shapes } = report;
  const ending = problem ? sentence(problem) : ["It gave ", element("code", {}, result)];
  const warned = shapes.filter(({ operation }) => operation.kind !== "mismatch").map(({ operation }) => operation.operator[0]);
  const warning = warned.length > 0 && ` Look at the shapes on ${[...new Set(warned)].map((line) => lineName(code, line)).join(" and ")}.`;
  const printed = element("pre", { className: "code wraps printed", tabIndex: 0 }, output);
  return [
    element("p", { className: `notice ending ${problem ? "bad" : warning ? "warn" : "neutral"}` }, ...ending, warning),
    blocks.length + shapes.length > 0 && new Listing(code, report).view,
    !blocks.length && !problem && element("p", { className: "muted" }, "No function that you wrote with ", element("code", {}, "def"), " made a value."),
    output && element("div", {}, element("p", { className: "label" }, "Printed"), printed),
  ];
}
