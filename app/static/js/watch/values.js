// One value of a run: its name, shape, dtype and a glimpse, with a heat map for a matrix.
import { element, unseen } from "./elements.js";

const KEYWORDS = ["return", "if", "while"];

export const shapeText = (shape) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

export function valueView(value) {
  const parts = [
    element("b", { className: KEYWORDS.includes(value.name) ? "tok-keyword" : "" }, value.name),
    " ",
    ...kindOf(value),
    element("span", { className: "glimpse" }, unseen(", value "), value.glimpse),
  ];
  if (value.table) {
    const rows = element("pre", { className: "code", tabIndex: 0 }, value.table);
    return element("details", { className: "matrix" }, element("summary", { className: "value" }, ...parts), rows);
  }
  if (!value.cells.length) return element("p", { className: "value" }, ...parts);
  const colour = colouring(value.cells);
  const map = element("span", { className: "heat", ariaHidden: "true" }, ...value.cells.flat().map((cell) => colour(element("i"), cell)));
  map.style.setProperty("--columns", value.cells[0].length);
  map.style.setProperty("--longest", Math.max(value.cells.length, value.cells[0].length));
  return element("details", { className: "matrix" }, element("summary", { className: "value" }, ...parts, map), table(value, colour));
}

function kindOf({ shape, dtype, is_array: isArray }) {
  const kind = element("span", { className: "dtype" }, unseen(isArray ? ", dtype " : ", type "), dtype);
  if (!shape) return [kind];
  if (isArray) return [element("span", { className: "shape" }, unseen("shape "), shapeText(shape)), " ", kind];
  kind.append(` of ${shape[0]}`);
  return [kind];
}

// Gives a function that colours an element by a cell's sign, and by its size against the largest.
function colouring(cells) {
  const largest = Math.max(...cells.flat().map(Number).filter(Number.isFinite).map(Math.abs));
  return (target, cell) => {
    const number = Number(cell);
    if (Number.isFinite(number)) target.style.setProperty("--heat", Math.abs(number) / largest || 0);
    target.className = Number.isFinite(number) ? (number < 0 ? "below" : "above") : "not-finite";
    return target;
  };
}

function table({ name, shape, is_array: isArray, cells }, colour) {
  const heading = (scope, index) => element("th", { scope }, String(index));
  const stacked = isArray && shape?.length > 2 ? `[${shape.slice(2).fill(0).join(", ")}]` : "";
  const [rows, columns] = isArray && shape ? shape.slice(-2) : [shape?.[0], 0];
  const isCut = rows > cells.length || columns > cells[0].length;
  const caption = `${name}${stacked}${isCut ? `, its first ${cells.length} × ${cells[0].length}` : ""}`;
  const body = cells.map((row, at) => element("tr", {}, heading("row", at), ...row.map((cell) => colour(element("td", {}, cell), cell))));
  const head = element("tr", {}, element("td"), ...cells[0].map((_, at) => heading("col", at)));
  const parts = [element("caption", { className: caption === name ? "unseen" : "label" }, caption), element("thead", {}, head), element("tbody", {}, ...body)];
  return element("div", { className: "scrolls", tabIndex: 0 }, element("table", { className: "grid" }, ...parts));
}
