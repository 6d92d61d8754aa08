// Draws each plot twice, from the learner's numbers and the solution's, on the same axes.
import * as Plot from "../../vendor/plot.js";

const [HEIGHT, TALLEST, SHORTEST_AXIS] = [220, 300, 120];
const MARGIN = { marginTop: 22, marginRight: 8, marginBottom: 34, marginLeft: 44 };
const NOTHING = { curves: [], boundaries: [] };
const colour = (index) => `var(--series-${index % 4})`;
const isNumber = (value) => value !== null && value !== undefined;
const pairs = ({ x, y }) => x.map((each, index) => [each ?? NaN, y[index] ?? NaN]);

export function drawPlots(section, plots) {
  for (const [index, figure] of section.querySelectorAll("figure").entries()) {
    const pair = plots[index];
    const [yours, reference] = figure.querySelectorAll(".canvas");
    const model = pair.reference ?? pair.yours;
    const scales = model && sharedScales(model, pair, yours.clientWidth);
    reference.replaceChildren(pair.reference ? draw(pair.reference, null, pair, scales) : "Your assignment keeps this closed.");
    yours.replaceChildren(pair.yours ? draw(pair.yours, pair.reference ?? NOTHING, pair, scales) : pair.problem.replaceAll("`", ""));
    figure.querySelector(".legend").replaceChildren(...(model ? legend(model, scales) : []));
  }
}

function cells({ values, x, y }) {
  const edges = (centres) => {
    const half = centres.length > 1 ? (centres.at(-1) - centres[0]) / (centres.length - 1) / 2 : 0.5;
    return centres.map((centre) => [centre - half, centre + half]);
  };
  const across = edges(x ?? values[0].map((_, column) => column));
  const down = edges(y ?? values.map((_, row) => row));
  return values.flatMap((row, i) => row.map((value, j) => ({ x: across[j], y: down[i], value })));
}

function extent(values) {
  const numbers = values.filter(isNumber);
  return numbers.length ? numbers.reduce(([low, high], each) => [Math.min(low, each), Math.max(high, each)], [Infinity, -Infinity]) : null;
}

function sharedScales(reference, { yours, log_y, equal_axes }, width) {
  const heat = reference.heat_map;
  const along = (axis) => {
    const isLog = axis === "y" && log_y;
    const values = (figure) => [...figure.curves, ...figure.points, ...(figure.heat_map ? cells(figure.heat_map) : [])].flatMap((layer) => layer[axis]);
    const of = (figure) => extent(isLog ? values(figure).filter((value) => value > 0).map(Math.log10) : values(figure));
    const [low, high] = of(reference) ?? [0, 1];
    const [theirLow, theirHigh] = (yours && of(yours)) ?? [low, high];
    // Room for a wrong answer, but not so much that the right one flattens.
    const span = high - low || 1;
    const margin = heat ? 0 : 0.05 * span;
    const ends = [Math.max(Math.min(low, theirLow), low - span) - margin, Math.min(Math.max(high, theirHigh), high + span) + margin];
    return isLog ? ends.map((end) => 10 ** Math.min(Math.max(end, -307), 307)) : ends;
  };
  const [x, y] = [along("x"), along("y")];
  const classes = [...new Set(reference.points.flatMap((layer) => layer.labels ?? []))].sort((first, second) => second - first);
  const frame = equal_axes && !log_y ? toOneScale(x, y, width) : { x, y, width, height: HEIGHT };
  return { ...frame, classes, heat: heat && heatScale(reference, classes) };
}

// The frame takes the data's shape, since axes that ran far beyond the data would show values that cannot occur.
function toOneScale(x, y, width) {
  const [sides, ends] = [MARGIN.marginLeft + MARGIN.marginRight, MARGIN.marginTop + MARGIN.marginBottom];
  const perPixel = Math.max((x[1] - x[0]) / (width - sides), (y[1] - y[0]) / (TALLEST - ends));
  const [across, down] = [x, y].map(([low, high]) => Math.max((high - low) / perPixel, SHORTEST_AXIS));
  const widened = ([low, high], pixels) => [-1, 1].map((side) => (low + high + side * perPixel * pixels) / 2);
  return { x: widened(x, across), y: widened(y, down), width: across + sides, height: down + ends };
}

function heatScale({ heat_map, curves, points, boundaries }, classes) {
  const values = heat_map.values.flat().filter(isNumber);
  // Pale under other layers, which share its colours.
  const strongest = curves.length + points.length + boundaries.length ? 40 : 100;
  const tint = (index, share) => `color-mix(in srgb, ${colour(index)} ${Math.round(strongest * Math.min(share, 1))}%, var(--sunken))`;
  // A map of predicted classes takes the colours of their points.
  if (classes.length && values.every((value) => classes.includes(value))) {
    return { fill: (value) => (classes.includes(value) ? tint(classes.indexOf(value), 0.7) : "var(--muted)") };
  }
  const [low, high] = extent(values) ?? [0, 1];
  const [zero, reach] = low < 0 ? [0, Math.max(-low, high)] : [low, high - low || 1];
  // The highest class has the first colour, and so has a high score among classes.
  const [below, above] = classes.length ? [1, 0] : [0, 1];
  return {
    ends: [low < 0 ? -reach : low, zero + reach],
    fill: (value) => tint(value < zero ? below : above, Math.abs(value - zero) / reach),
  };
}

// Powers of ten, with 2 and 5 between them where there are few.
function logTicks([low, high]) {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const step = Math.ceil((last - first) / 7);
  const powers = Array.from({ length: last - first + 1 }, (_, index) => first + index).filter((power) => power % step === 0);
  const ticks = powers.flatMap((power) => (high / low < 400 ? [1, 2, 5] : [1]).map((digit) => Number(`${digit}e${power}`)));
  const shown = ticks.filter((tick) => tick >= low && tick <= high);
  return shown.length > 1 ? shown : [0.1, 0.5, 0.9].map((share) => Number((low * (high / low) ** share).toPrecision(3)));
}

const logLabel = (tick) => (tick >= 1e-3 && tick < 1e5 ? String(tick) : tick.toExponential().replace("+", ""));

// The ends of the line where the score equals `level`, across the whole plot.
function across({ w: [first, second], b }, level, { x, y }) {
  if (![first, second, b].every(isNumber) || (first === 0 && second === 0)) return [];
  return Math.abs(second) * (y[1] - y[0]) >= Math.abs(first) * (x[1] - x[0])
    ? x.map((each) => [each, (level - b - first * each) / second])
    : y.map((each) => [(level - b - second * each) / first, each]);
}

const boundaryColour = (figure, index) => (figure.boundaries.length > 1 ? colour(index + 2) : "var(--ink)");

function heatMap(heat, scales) {
  return Plot.rect(cells(heat).filter((cell) => isNumber(cell.value)), {
    x1: (cell) => cell.x[0],
    x2: (cell) => cell.x[1],
    y1: (cell) => cell.y[0],
    y2: (cell) => cell.y[1],
    fill: (cell) => scales.heat.fill(cell.value),
    shapeRendering: "crispEdges",
  });
}

function marks(figure, scales) {
  return [
    figure.curves.map((curve, index) =>
      Plot.line(pairs(curve), { stroke: colour(index), strokeWidth: curve.dashed ? 1.5 : 2.25, strokeDasharray: curve.dashed ? "5 4" : null }),
    ),
    figure.boundaries.map((boundary, index) =>
      (boundary.margins ? [-1, 0, 1] : [0]).map((level) =>
        Plot.line(across(boundary, level, scales), { stroke: boundaryColour(figure, index), strokeWidth: level ? 1 : 2, strokeDasharray: level ? "5 4" : null }),
      ),
    ),
    figure.points.map((layer, index) => {
      const places = pairs(layer);
      const style = { r: 3.5, stroke: "var(--surface)", strokeWidth: 0.75 };
      const groups = layer.labels
        ? [...new Set(layer.labels)].map((label) => {
            const rank = scales.classes.indexOf(label);
            // Classes differ in shape as well, for those who cannot tell the colours apart.
            const look = { fill: rank < 0 ? "var(--muted)" : colour(rank), symbol: rank % 2 ? "square" : "circle" };
            return Plot.dot(places.filter((_, at) => layer.labels[at] === label), { ...style, ...look });
          })
        : Plot.dot(places, { ...style, fill: colour(figure.curves.length + index) });
      return [groups, Plot.dot(layer.ringed.map((at) => places[at]), { r: 7, stroke: "var(--ink)", strokeWidth: 1 })];
    }),
  ];
}

// Behind the learner's lines lies a shadow of the right ones.
function shadow(reference, scales) {
  const lines = [...reference.curves.filter((curve) => !curve.dashed).map(pairs), ...reference.boundaries.map((each) => across(each, 0, scales))];
  return lines.map((line) => Plot.line(line, { stroke: "var(--muted)", strokeWidth: 6, strokeOpacity: 0.22 }));
}

function draw(figure, reference, { title, x_label, y_label, log_y }, scales) {
  const heat = figure.heat_map;
  const wholeTicks = (count) => ({ tickFormat: "d", ticks: Math.min(count, 6) });
  const x = { domain: scales.x, label: x_label || null, ticks: scales.width < 320 ? 4 : 6, ...(heat && !heat.x && wholeTicks(heat.values[0].length)) };
  const y = {
    domain: scales.y,
    label: y_label || null,
    ticks: 5,
    ...(log_y && { type: "log", ticks: logTicks(scales.y), tickFormat: logLabel }),
    ...(heat && !heat.y && { ...wholeTicks(heat.values.length), reverse: true }),
  };
  const svg = Plot.plot({
    width: scales.width,
    height: scales.height,
    ...MARGIN,
    clip: true,
    ariaLabel: `${title}: ${reference ? "from your code" : "from the solution"}`,
    x: { ...x, labelArrow: "none" },
    y: { ...y, labelArrow: "none" },
    color: { type: "identity" },
    marks: [Plot.gridX({ ticks: x.ticks }), Plot.gridY({ ticks: y.ticks }), heat && heatMap(heat, scales), reference && shadow(reference, scales), marks(figure, scales)],
  });
  // The Content-Security-Policy would refuse the library's own style sheet.
  svg.querySelector("style").remove();
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.role = "img";
  return svg;
}

function legend(figure, { classes, heat }) {
  const entries = [
    ...figure.curves.map((curve, index) => [curve.name, colour(index), curve.dashed ? "line dashed" : "line"]),
    ...figure.points.map((layer, index) => [layer.labels ? "" : layer.name, colour(figure.curves.length + index)]),
    ...classes.slice(0, 8).map((label, rank) => [`class ${label}`, colour(rank), rank % 2 ? "square" : ""]),
    ...figure.boundaries.map((boundary, index) => [boundary.name, boundaryColour(figure, index), "line"]),
  ];
  if (heat?.ends) {
    const [low, high] = heat.ends;
    const short = (end) => (Math.abs(end) < (high - low) / 1000 ? 0 : Number(end.toPrecision(3)));
    entries.push([`${short(low)} to ${short(high)}`, `linear-gradient(90deg, ${[low, (low + high) / 2, high].map(heat.fill)})`, "ramp"]);
  }
  return entries
    .filter(([name]) => name)
    .map(([name, swatch, className = ""]) => {
      const item = Object.assign(document.createElement("li"), { textContent: name, className });
      item.style.setProperty("--swatch", swatch);
      return item;
    });
}
