// Keeps the editor and the shared draft in step: saves what is typed, and merges in what other editors save.
import { Transaction } from "../../vendor/editor.js";
import { requestJson } from "../requests.js";
import { changesBetween, merge } from "./merge.js";

const [PAUSE_MS, LOOK_MS] = [500, 2000];

export class Autosave {
  #timer;
  #turn = Promise.resolve();
  // Texts that were sent with no reply, any of which the server may have saved.
  #unconfirmed = new Set();
  // The server's draft, while it cannot be merged with the editor's text, and the copy of that text kept meanwhile.
  #conflict;
  #aside = {};
  #overrules = false;
  #refused;

  constructor({ id, revision }, editor, state, notice, onState) {
    // `saved` is the text of `revision`, on which the editor's text builds.
    Object.assign(this, { base: `/studio/${id}`, revision, saved: editor.text, editor, state, notice, onState });
    addEventListener("beforeunload", (event) => editor.text !== this.saved && event.preventDefault());
    document.addEventListener("visibilitychange", () => this.sync());
    addEventListener("focus", () => this.sync());
    this.#syncIn(LOOK_MS);
  }

  edited() {
    if (!this.#conflict) this.state.textContent = "Saving…";
    this.#syncIn(PAUSE_MS);
  }

  // Says whether the draft is saved. One exchange at a time, since each needs the revision that the last one gave.
  sync() {
    return (this.#turn = this.#turn.then(() => this.#attempt(() => this.#exchange())));
  }

  // Keeps "mine", "theirs" or "both" of the lines in conflict, as they were shown.
  settle(keep) {
    const shown = this.#conflict;
    const step = async () => {
      if (!shown || this.#conflict?.revision !== shown.revision) return;
      await this.#setAside();
      this.#overrules = keep === "mine";
      this.#takeUp(shown, merge(this.saved, this.editor.text, shown.theirs, keep).text);
      await this.#exchange();
    };
    this.#turn = this.#turn.then(() => this.#attempt(step));
  }

  async #attempt(step) {
    try {
      await step();
      this.notice.clear("problem");
      const isSaved = this.editor.text === this.saved;
      if (this.#conflict || this.state.textContent) this.state.textContent = this.#conflict ? "Not saved" : isSaved ? "Saved" : "Saving…";
      this.#syncIn(isSaved || this.#conflict ? LOOK_MS : PAUSE_MS);
      return !this.#conflict;
    } catch (error) {
      if (this.editor.text !== this.saved || this.#unconfirmed.size) this.state.textContent = "Not saved";
      this.notice.problem(error);
      this.#syncIn(LOOK_MS);
      return false;
    }
  }

  async #exchange() {
    const reply = await (this.#conflict || (this.editor.text === this.saved && !this.#unconfirmed.size) ? this.#look() : this.#send());
    this.onState(reply);
    if (reply.theirs === undefined) return;
    const isOwn = this.#unconfirmed.has(reply.theirs) || reply.theirs === this.saved;
    if (isOwn) this.saved = reply.theirs;
    const { text, conflicts } = merge(this.saved, this.editor.text, reply.theirs);
    if (conflicts.length) {
      this.#conflict = reply;
      this.state.textContent = "Not saved";
      this.notice.conflict(reply.saved_by, conflicts);
      return this.#setAside();
    }
    this.#takeUp(reply, text);
    if (!isOwn) this.notice.merged(reply.saved_by);
    if (text !== this.saved) await this.#exchange();
  }

  #look() {
    return requestJson(`${this.base}/draft?revision=${this.revision}`);
  }

  async #send() {
    const { text } = this.editor;
    // Only an edit can mend a text that was refused.
    if (text === this.#refused?.text) throw this.#refused.error;
    this.#unconfirmed.add(text);
    const reply = await requestJson(`${this.base}/draft`, { text, revision: this.revision, overrules: this.#overrules }).catch((error) => {
      if ([413, 422].includes(error.status)) this.#refused = { text, error };
      throw error;
    });
    if (reply.theirs === undefined) {
      Object.assign(this, { revision: reply.revision, saved: text });
      this.#unconfirmed.clear();
      this.#overrules = false;
    } else this.#unconfirmed.delete(text);
    return reply;
  }

  async #setAside() {
    const { text } = this.editor;
    if (text === this.#aside.text) return;
    this.#aside = { text, id: await requestJson(`${this.base}/aside`, { text, reason: "conflict", in_place_of: this.#aside.id }) };
  }

  // Makes `text`, which builds on the server's draft, the editor's.
  #takeUp({ revision, theirs }, text) {
    Object.assign(this, { revision, saved: theirs });
    [this.#conflict, this.#aside] = [undefined, {}];
    this.#unconfirmed.clear();
    this.notice.clear("conflict");
    // Undo takes back one's own changes, and not a colleague's.
    this.editor.view.dispatch({ changes: changesBetween(this.editor.text, text), annotations: Transaction.addToHistory.of(false) });
  }

  #syncIn(delay) {
    clearTimeout(this.#timer);
    const isIdle = () => document.hidden && this.editor.text === this.saved;
    this.#timer = setTimeout(() => isIdle() || this.sync(), delay);
  }
}
