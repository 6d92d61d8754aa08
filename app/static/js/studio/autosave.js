// Saves the studio's draft as it is typed, and stops to ask when another editor has saved first.
import { problemNotice, requestJson } from "../requests.js";

const [PAUSE_MS, RETRY_MS] = [500, 3000];

export class Autosave {
  #timer;
  #saving = Promise.resolve();

  constructor({ id, revision }, editor, state, notice) {
    Object.assign(this, { url: `/studio/${id}/draft`, revision, editor, state, notice, saved: editor.text, conflict: null });
    addEventListener("beforeunload", (event) => editor.text !== this.saved && event.preventDefault());
  }

  edited() {
    if (this.conflict) return;
    this.state.textContent = "Saving…";
    this.#saveIn(PAUSE_MS);
  }

  // One at a time, since each needs the revision that the last one gave.
  save() {
    return (this.#saving = this.#saving.then(() => this.#send()));
  }

  settle({ keepMine }) {
    const { revision, theirs } = this.conflict;
    Object.assign(this, { revision, saved: theirs, conflict: null });
    this.notice.replaceChildren();
    if (!keepMine) this.editor.replace(theirs);
    this.save();
  }

  async #send() {
    const { text } = this.editor;
    if (this.conflict) return;
    try {
      if (text !== this.saved) {
        const reply = await requestJson(this.url, { text, revision: this.revision });
        if (reply.notice) {
          this.conflict = reply;
          this.notice.innerHTML = reply.notice;
        } else Object.assign(this, { revision: reply.revision, saved: text });
      }
      if (!this.conflict) this.notice.replaceChildren();
      this.state.textContent = this.conflict ? "Not saved" : this.editor.text === text ? "Saved" : "Saving…";
    } catch (error) {
      this.state.textContent = "Not saved";
      this.notice.replaceChildren(problemNotice(error));
      // Only an edit can mend a text that was refused.
      if (![413, 422].includes(error.status)) this.#saveIn(RETRY_MS);
    }
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }
}
