// Tells whether one text was edited from another, with no clock. app/practice/lineages.py explains it.

const MOST_WRITERS = 20;

export const editsBy = (lineage, writer) => new Map(lineage).get(writer) ?? 0;
export const lastWriter = (lineage) => lineage.at(-1)?.[0];
export const editCount = (lineage) => lineage.reduce((sum, [, edits]) => sum + edits, 0);

// Whether a text is the other one, or was edited from it.
export const includes = (lineage, other) => other.length > 0 && editsBy(lineage, lastWriter(other)) >= other.at(-1)[1];

export const afterEdit = (lineage, writer) =>
  [...lineage.filter(([name]) => name !== writer), [writer, editsBy(lineage, writer) + 1]].slice(-MOST_WRITERS);
