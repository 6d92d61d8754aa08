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

export class Editor {
  constructor(parent, { text, label, language, indent, onEdit }) {
    this.view = new cm.EditorView({
      parent,
      doc: text,
      extensions: [
        cm.EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").nonce),
        cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "editor-keys", tabindex: 0 }),
        cm.lintGutter(),
        cm.lineNumbers(),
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
          ...cm.closeBracketsKeymap,
          ...cm.defaultKeymap,
          ...cm.historyKeymap,
          cm.indentWithTab,
        ]),
        cm.EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((each) => each.annotation(fromServer))) onEdit();
        }),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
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
      .map(({ line: number, column, message }) => {
        const line = doc.line(number);
        const start = column > 0 && column <= line.length ? column - 1 : Math.max(line.text.search(/\S/), 0);
        return { from: line.from + start, to: line.to, severity: "error", message };
      });
    this.view.dispatch(cm.setDiagnostics(this.view.state, diagnostics));
  }

  goTo(number) {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(number, doc.lines)).to }, scrollIntoView: true });
    this.view.focus();
  }
}
