// A code editor that shows the server's remarks on their lines.
import * as cm from "../vendor/editor.js";

const ESCAPE_MS = 10_000;
const fromServer = cm.Annotation.define();

// Left to itself, Chromium gives what is typed over a selection a style attribute, which the page's policy refuses.
function typeOverSelection({ inputType, data }, view) {
  const { from, to } = view.state.selection.main;
  if (inputType !== "insertText" || from === to || !data) return false;
  const typed = () => view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  if (!view.state.facet(cm.EditorView.inputHandler).some((handle) => handle(view, from, to, data, typed))) view.dispatch(typed());
  return true;
}

// Escape lets Tab leave the editor even when it also closes a list of completions.
function freeTab({ key }, view) {
  if (key === "Escape") view.setTabFocusMode(ESCAPE_MS);
}

// Where a mark lies in the text. The server counts characters from 1, and the editor UTF-16 units from 0.
function rangeOf({ line: number, column, end_line: lastNumber, end_column: end }, doc) {
  const at = (line, characters) => line.from + [...line.text].slice(0, Math.max(characters - 1, 0)).join("").length;
  const line = doc.line(number);
  if (end && lastNumber >= number && lastNumber <= doc.lines) {
    const [from, to] = [at(line, column), at(doc.line(lastNumber), end)];
    if (from < to) return { from, to, markClass: "exact" };
  }
  const start = column > 0 && column <= line.length ? column - 1 : Math.max(line.text.search(/\S/), 0);
  return { from: line.from + start, to: line.to };
}

function marksIn(state) {
  const found = [];
  cm.forEachDiagnostic(state, (mark, from, to) => found.push({ ...mark, from, to }));
  return found;
}

const markAtCursor = (state) => marksIn(state).find(({ from, to }) => from <= state.selection.main.from && state.selection.main.to <= to);

// What hovering does for a pointer: a cursor that enters a mark has its message read out, and an exact mark's shown.
function tellMarkAtCursor({ view, state, startState, selectionSet, docChanged }) {
  const mark = selectionSet && !docChanged && markAtCursor(state);
  if (!mark || markAtCursor(startState)?.from === mark.from) return;
  view.dispatch({ effects: cm.EditorView.announce.of(mark.message) });
  const until = (change) => change.docChanged || markAtCursor(change.state)?.from !== mark.from;
  if (mark.markClass) cm.activateHover(view, mark.from, 1, { until });
}

export class Editor {
  #listeners = [];

  constructor(parent, { text, label, language, indent, onEdit, formatNumber }) {
    this.view = new cm.EditorView({
      parent,
      doc: text,
      extensions: [
        cm.EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").nonce),
        cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "editor-keys", tabindex: 0 }),
        cm.lintGutter(),
        cm.lineNumbers(formatNumber && { formatNumber }),
        cm.highlightActiveLine(),
        cm.highlightActiveLineGutter(),
        cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
        cm.history(),
        cm.indentUnit.of(indent),
        cm.indentOnInput(),
        cm.bracketMatching(),
        cm.closeBrackets(),
        cm.autocompletion({ icons: false }),
        cm.syntaxHighlighting(cm.classHighlighter),
        cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
        cm.EditorView.domEventObservers({ keydown: freeTab }),
        language,
        cm.keymap.of([
          // The page's own shortcut, which would otherwise also insert a line.
          { key: "Mod-Enter", run: () => true, shift: () => true },
          { key: "Tab", run: cm.acceptCompletion },
          { key: "F8", run: cm.nextDiagnostic },
          ...cm.closeBracketsKeymap,
          ...cm.defaultKeymap,
          ...cm.historyKeymap,
          cm.indentWithTab,
        ]),
        cm.EditorView.updateListener.of(tellMarkAtCursor),
        cm.EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((each) => each.annotation(fromServer))) onEdit();
          if (update.docChanged) for (const listener of this.#listeners) listener();
        }),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Unlike `onEdit`, this also hears of text that came from the server.
  onChange(listener) {
    this.#listeners.push(listener);
  }

  // One step of the undo history.
  replace(text, { isEdit = true } = {}) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: [cm.isolateHistory.of("full"), fromServer.of(!isEdit)] });
    this.mark([]);
  }

  mark(marks) {
    const { doc } = this.view.state;
    const diagnostics = marks
      .filter((mark) => mark.line <= doc.lines)
      .map((mark) => ({ ...rangeOf(mark, doc), severity: "error", message: mark.message }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, diagnostics));
  }

  goTo(number) {
    const { state } = this.view;
    const line = state.doc.line(Math.min(number, state.doc.lines));
    const exact = marksIn(state).find(({ from, markClass }) => markClass && from >= line.from && from <= line.to);
    this.view.dispatch({ selection: { anchor: exact?.from ?? line.to }, scrollIntoView: true });
    this.view.focus();
  }
}
