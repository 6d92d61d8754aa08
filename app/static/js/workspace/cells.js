// Code that came from a notebook has a line such as `# %% cell 7` above each cell, and its lines count from there.
const HEADER = /^# %% cell (\d{1,6}|\[\d{1,6}\])$/;

// `textOf` gives a line's text by its number. A header is line 0 of its cell.
export function cellLine(textOf, number) {
  for (let above = number; above > 0; above--) {
    const found = HEADER.exec(textOf(above));
    if (found) return { cell: found[1], line: number - above };
  }
  return { line: number };
}

// As the grader's feedback names it.
export function lineName(code, number) {
  const lines = code.split("\n");
  const { cell, line } = cellLine((each) => lines[each - 1], number);
  return cell ? `line ${line} of cell ${cell}` : `line ${line}`;
}

export const gutterNumber = (number, { doc }) => String((number > doc.lines ? number : cellLine((each) => doc.line(each).text, number).line) || "");
