// Merges two editors' changes to one text, line by line.
import { diff3Merge, diffIndices } from "../../vendor/editor.js";

const lines = (text) => text.split("\n");
const hunks = (from, to) => diffIndices(from, to).map(({ buffer1: [start, length], buffer2Content }) => ({ start, end: start + length, lines: buffer2Content }));
const CHOICES = { mine: ({ a }) => a, theirs: ({ b }) => b, both: ({ a, b }) => [...b, ...a] };

// Gives the text, with `keep`'s lines wherever both changed the same ones, and those conflicts.
export function merge(base, mine, theirs, keep = "mine") {
  const regions = diff3Merge(lines(mine), lines(base), lines(theirs)).flatMap((region) => (region.ok ? region : narrowed(region.conflict)));
  return {
    text: regions.flatMap((region) => region.ok ?? CHOICES[keep](region.conflict)).join("\n"),
    conflicts: regions.filter((region) => region.conflict).map(({ conflict }) => ({ mine: conflict.a, theirs: conflict.b })),
  };
}

// diff3 also calls changes to neighbouring lines a conflict. This keeps only those to the same line or gap.
function narrowed({ a, o, b }) {
  const changes = [...hunks(o, a).flatMap(byLine("a")), ...hunks(o, b).flatMap(byLine("b"))];
  const clusters = [];
  for (const change of changes.sort((first, second) => first.start - second.start || first.end - second.end)) {
    const last = clusters.at(-1);
    if (last && (change.start < last.end || change.end === last.start)) {
      last.end = Math.max(last.end, change.end);
      last.changes.push(change);
    } else clusters.push({ start: change.start, end: change.end, changes: [change] });
  }
  const regions = clusters.flatMap((cluster, index) => [{ ok: o.slice(clusters[index - 1]?.end ?? 0, cluster.start) }, region(o, cluster)]);
  return [...regions, { ok: o.slice(clusters.at(-1).end) }];
}

// A run of lines that were each rewritten counts as so many changes, of which the other editor may share some.
const byLine = (side) => (hunk) =>
  hunk.lines.length === hunk.end - hunk.start
    ? hunk.lines.map((line, index) => ({ side, start: hunk.start + index, end: hunk.start + index + 1, lines: [line] }))
    : { side, ...hunk };

function region(base, { start, end, changes }) {
  const [a, b] = ["a", "b"].map((side) => {
    const text = base.slice(start, end);
    for (const change of changes.filter((each) => each.side === side).reverse()) text.splice(change.start - start, change.end - change.start, ...change.lines);
    return text;
  });
  if (changes.length === 1) return { ok: changes[0].lines };
  return JSON.stringify(a) === JSON.stringify(b) ? { ok: a } : { conflict: { a, b } };
}

// The changes that turn one text into another, for an editor to apply without moving its cursor.
export function changesBetween(from, to) {
  const [before, after] = [from, to].map((text) => text.split(/(?<=\n)/));
  const offset = (line) => before.slice(0, line).join("").length;
  return hunks(before, after).map((hunk) => ({ from: offset(hunk.start), to: offset(hunk.end), insert: hunk.lines.join("") }));
}
