// A submission's text is its code, and then a line for each answer: `# answer: smooth = "B. Logistic loss"`.
const LINE = /^# answer: ([\p{L}\p{N}_]+) = ([^\n]*)$/u;

function parsed(line) {
  try {
    const [, variable, json] = LINE.exec(line);
    const value = JSON.parse(json);
    if ([value].flat().every((each) => typeof each === "string")) return [variable, value];
  } catch {
    // Any other line is code.
  }
}

// Gives the code, and the rest of the text, which holds the answers.
export function split(text) {
  const lines = text.replace(/\n+$/, "").split("\n");
  const first = lines.findLastIndex((line) => !parsed(line)) + 1;
  const code = first < lines.length ? lines.slice(0, first).join("\n") : text;
  return { code, rest: text.slice(code.length) };
}

export const answersIn = (rest) => new Map(rest.split("\n").map(parsed).filter(Boolean));

export const linesFor = (answers) => [...answers].map(([variable, value]) => `\n# answer: ${variable} = ${JSON.stringify(value)}`).join("");
