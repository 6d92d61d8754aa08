export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab, isolateHistory } from "@codemirror/commands";
export { python, pythonLanguage } from "@codemirror/lang-python";
export {
  IndentContext,
  bracketMatching,
  getIndentation,
  indentOnInput,
  indentService,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
export { forEachDiagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
export { Annotation, EditorState, Transaction } from "@codemirror/state";
export {
  EditorView,
  activateHover,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
export { classHighlighter, highlightCode } from "@lezer/highlight";
export { yaml } from "@codemirror/lang-yaml";
export { diff3Merge, diffIndices } from "node-diff3";
