// Indents the Python in an exercise's YAML blocks as Python's own mode would.
import * as cm from "../../vendor/editor.js";

const PYTHON_FIELDS = ["starter", "solution", "setup", "call", "check", "code", "alternatives", "snippets"];
const BLOCK_HEADER = /(?:^\s*-|:)\s+(?:&\S+\s+)?\|[+\d-]*\s*(?:#.*)?$/;
const python = cm.python();
const margin = (text) => text.search(/\S|$/);
const isPythonField = (text) => PYTHON_FIELDS.includes(text.match(/^[\s-]*(\w+):/)?.[1]);

// The block of Python that holds a position: where it starts, and how far it is indented.
function blockAt({ doc }, position) {
  const here = doc.lineAt(position);
  // The lines that enclose this one, the innermost first.
  const outer = [];
  for (let number = here.number, deepest = Infinity; number > 0; number--) {
    const line = doc.line(number);
    if (!line.text.trim() || margin(line.text) > deepest) continue;
    outer.push(line);
    deepest = margin(line.text) - (/^-/.test(line.text) ? 0 : 1);
    if (/^\w/.test(line.text)) break;
  }
  const header = outer.findLast((line) => BLOCK_HEADER.test(line.text));
  if (!header || header.number === here.number || !(isPythonField(header.text) || isPythonField(outer.at(-1).text))) return null;
  const body = doc.sliceString(header.to + 1, here.to).split("\n").find((text) => text.trim());
  return body ? { from: header.to + 1, margin: margin(body) } : null;
}

function indentation(context, position) {
  const { state, simulatedBreak } = context;
  const block = blockAt(state, position);
  if (!block) return undefined;
  const dedented = (text) => text.replace(new RegExp(`^ {0,${block.margin}}`, "gm"), "");
  const at = dedented(state.sliceDoc(block.from, position)).length;
  const doc = dedented(state.sliceDoc(block.from, state.doc.lineAt(position).to));
  const inner = cm.EditorState.create({ doc, extensions: [python, cm.indentUnit.of("    ")] });
  const options = simulatedBreak === null ? {} : { simulateBreak: at };
  const column = cm.getIndentation(new cm.IndentContext(inner, options), at);
  return column === null ? null : block.margin + column;
}

// YAML's step is two spaces, and Python's four.
const twice = (command) => (view) => Boolean(blockAt(view.state, view.state.selection.main.head)) && command(view) && command(view);

export const pythonInBlocks = [
  cm.indentService.of(indentation),
  cm.EditorState.languageData.of((state, position) => (blockAt(state, position) ? [{ indentOnInput: /^\s*(?:[)\]}]|else:|elif |except[ :]|finally:)$/ }] : [])),
  cm.keymap.of([{ key: "Tab", run: twice(cm.indentMore), shift: twice(cm.indentLess) }]),
];
