// Python as highlighted lines, for reading beside its values.
import { classHighlighter, highlightCode, pythonLanguage } from "../../vendor/editor.js";
import { element } from "./elements.js";

// Gives an element for each line, or null for a line of a docstring. `spans` are the server's, each with a class to add.
export function codeLines(code, spans) {
  const tree = pythonLanguage.parser.parse(code);
  const lines = [element("code")];
  let column = 1;
  const addText = (text, classes) => {
    for (const character of text) {
      const covering = spans.filter(({ span }) => covers(span, lines.length, column)).map(({ className }) => className);
      const className = [classes, ...covering].join(" ").trim();
      if (lines.at(-1).lastChild?.className !== className) lines.at(-1).append(element("span", { className }));
      lines.at(-1).lastChild.textContent += character;
      column += 1;
    }
  };
  highlightCode(code, tree, classHighlighter, addText, () => (lines.push(element("code")), (column = 1)));
  for (const line of lines) line.style.setProperty("--indent", line.textContent.search(/\S|$/));

  const lineAt = (position) => code.slice(0, position).split("\n").length;
  tree.iterate({
    enter({ name, node, from, to }) {
      const isDocstring = name === "String" && node.parent.name === "ExpressionStatement" && !node.nextSibling;
      if (isDocstring && /(^|\n)\s*$/.test(code.slice(0, from))) lines.fill(null, lineAt(from) - 1, lineAt(to));
    },
  });
  return lines;
}

function covers([firstLine, firstColumn, lastLine, endColumn], line, column) {
  return (line > firstLine || (line === firstLine && column >= firstColumn)) && (line < lastLine || (line === lastLine && column < endColumn));
}
