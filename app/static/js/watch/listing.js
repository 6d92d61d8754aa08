// The functions that ran, each line beside the values that it made, with a slider for each loop and repeated call.
import { cellLine } from "../workspace/cells.js";
import { codeLines } from "./code_lines.js";
import { element, sentence, unseen } from "./elements.js";
import { Moment } from "./moment.js";
import { shapeText, valueView } from "./values.js";

const toneOf = ({ kind }) => (kind === "mismatch" ? "bad" : "warn");

export class Listing {
  view = element("ol", { className: "listing", ariaLabel: "Your code, with the values that each line made" });
  #report;
  #moment;
  // By line: its row, where its values go, and its slider if it heads a function or a loop.
  #rows = new Map();
  // The matrices whose numbers are open, which stay so as a slider moves.
  #opened = new Set();

  constructor(code, report) {
    this.#report = report;
    this.#moment = new Moment(report);
    const spans = report.shapes.flatMap(({ operation }) =>
      ["left", "operator", "right"].map((part) => ({ span: operation[part], className: `${part} ${toneOf(operation)}` })),
    );
    // A function can fail before it has made a value, and so have no block.
    const ranges = [...report.blocks.map(({ line, last_line: last }) => [line, last]), ...spans.map(({ span }) => [span[0], span[2]])];
    const texts = code.split("\n");
    codeLines(code, spans).forEach((line, at) => {
      const hasRun = ranges.some(([first, last]) => first <= at + 1 && at + 1 <= last);
      if (line?.textContent.trim() && hasRun) this.#addRow(at + 1, line, cellLine((each) => texts[each - 1], at + 1).line);
    });
    this.#update();
  }

  #addRow(number, code, shownNumber) {
    const values = element("div", { className: "values" });
    const made = element("div", { className: "made" }, values);
    const row = element("li", {}, element("span", { className: "number" }, unseen("Line "), `${shownNumber} `), code, made);
    const headed = this.#report.blocks.filter(({ line }) => line === number);
    const needsSlider = headed.some(({ kind, count }) => kind === "loop" || count > 1);
    const slider = needsSlider && new Slider({ ...headed[0], line: shownNumber }, (pass) => (this.#moment.choose(pass), this.#update()));
    if (slider) made.prepend(slider.view);
    row.classList.toggle("heads", headed[0]?.kind === "function");
    row.append(...this.#report.shapes.filter(({ operation }) => operation.operator[0] === number).map((note) => shapeNote(note, code)));
    this.#rows.set(number, { row, values, slider });
    this.view.append(row);
  }

  #update() {
    const { shown } = this.#moment;
    const { line: stoppedLine, stopped_in: stoppedIn } = this.#report;
    for (const [number, { row, values, slider }] of this.#rows) {
      const made = shown.flatMap(({ pass }) => pass?.values.filter(({ line }) => line === number) ?? []);
      values.replaceChildren(...made.map((value) => this.#valueView(value)));
      if (slider) slider.show(shown.find(({ block }) => block.line === number), made);
      const around = shown.filter(({ block }) => block.line <= number && number <= block.last_line);
      const hasStopped = number === stoppedLine && stoppedIn.includes(around.findLast(({ pass }) => pass)?.pass.id);
      row.classList.toggle("stopped", hasStopped);
      if (hasStopped) values.append(element("p", { className: "stop" }, "It stopped here"));
    }
  }

  #valueView(value) {
    const [view, key] = [valueView(value), `${value.line} ${value.name}`];
    view.open = this.#opened.has(key);
    view.addEventListener("toggle", () => this.#opened[view.open ? "add" : "delete"](key));
    return view;
  }
}

class Slider {
  #passes = [];

  constructor({ kind, name, line }, onChoose) {
    this.noun = kind === "loop" ? "Pass" : "Call";
    const ariaLabel = kind === "loop" ? `Pass of the loop on line ${line}` : `Call of ${name}`;
    this.input = element("input", { type: "range", min: 0, ariaLabel, oninput: () => onChoose(this.#passes[this.input.value]) });
    this.label = element("span");
    this.view = element("p", { className: "slider" }, this.input, this.label);
  }

  // Without `shown`, the loop was not reached at this moment.
  show(shown, values) {
    this.view.hidden = !shown;
    if (!shown) return;
    const { block, pass } = shown;
    this.#passes = block.passes;
    const place = pass ? `${this.noun} ${pass.number.toLocaleString("en")} of ${block.count.toLocaleString("en")}` : "No passes";
    this.label.textContent = place + (block.passes.length < block.count ? ` (${block.passes.length} kept)` : "");
    Object.assign(this.input, { hidden: !pass, disabled: block.passes.length < 2, max: block.passes.length - 1 });
    this.input.value = block.passes.indexOf(pass);
    this.input.ariaValueText = [place, ...values.filter(({ shape }) => !shape).map(({ name, glimpse }) => `${name} ${glimpse}`)].join(", ");
  }
}

function shapeNote({ operation, message }, code) {
  const [, from, , to] = operation.operator;
  const shapes = [shapeText(operation.left_shape), [...code.textContent].slice(from - 1, to - 1).join(""), shapeText(operation.right_shape)];
  const formula = shapes.map((text, at) => element("span", { className: at === 1 ? "operator" : "shape" }, text));
  return element(
    "div",
    { className: `note ${toneOf(operation)}` },
    element("p", { className: "formula", ariaHidden: "true" }, ...formula),
    element("p", {}, ...sentence(message)),
  );
}
