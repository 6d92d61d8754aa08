// Saves the editor's text as it is typed, and keeps it in the outbox until the server has confirmed it.
import { requestJson } from "../requests.js";
import { randomName, tabMemory } from "../storage.js";
import { afterEdit, editsBy, lastWriter } from "./lineages.js";
import { Outbox } from "./outbox.js";
import { isUntouched, recover } from "./recovery.js";

const [PAUSE_MS, RETRY_MS, TIMEOUT_MS] = [600, 3000, 15_000];
// The server will never take this text, as it is too large or not text.
const isUnstorable = (error) => error.status === 413 || error.status === 422;

export class Drafts {
  // The editor's text, with its lineage and the `id` and `revision` that it was edited from. Replaced, never changed.
  #draft;
  #writer = randomName();
  // Outbox entries: `#draft` while it is unconfirmed, texts to keep as earlier drafts, and those that cannot be.
  #unsent;
  #earlier;
  #unstorable = [];
  // The texts before and after another tab's draft was taken up.
  #takenUp;
  #slot;
  #problem;
  #timer;
  #isSending = false;
  #isLeaving = false;
  #sentOnLeaving = new WeakSet();

  constructor(exercise, notices) {
    const { id, starter, draft, storedEdits, keys } = exercise;
    Object.assign(this, { url: `/api/exercises/${id}/drafts`, outbox: new Outbox(id, keys), starter, notices });
    const tabWriter = tabMemory.get("writer");
    const { shown, earlier, needless } = recover(this.outbox.waiting(), exercise, tabWriter);
    for (const entry of needless) this.outbox.remove(entry);
    this.#earlier = earlier;
    this.#draft = shown?.draft ?? draft ?? { code: starter, lineage: [] };
    if (shown) {
      this.#hold(shown.draft.lineage.length > 0 ? shown.draft : this.#editedTo(shown.draft.code));
      if (this.#unsent.sealed) this.outbox.remove(shown);
    } else if (editsBy(storedEdits, tabWriter) && !editsBy(this.#draft.lineage, tabWriter)) {
      notices.show("displaced");
      tabMemory.set("writer", undefined);
    }
  }

  get text() {
    return this.#draft.code;
  }

  attach(editor) {
    this.editor = editor;
    // Even a page that has just loaded may have been made before the last page's last save arrived.
    for (const event of ["pageshow", "focus", "online"]) addEventListener(event, () => this.#catchUp());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#sendOnLeaving() : this.#catchUp()));
    addEventListener("pagehide", () => this.#sendOnLeaving());
    addEventListener("beforeunload", (event) => {
      this.#isLeaving = true;
      this.#sendOnLeaving();
      if (this.#isAtRisk) event.preventDefault();
    });
    this.save();
  }

  edited() {
    const { text } = this.editor;
    // Undoing the arrival of another tab's draft must not erase that draft.
    if (text === this.#takenUp?.before) {
      this.#keepCopy(this.#takenUp.after);
      this.#takenUp = undefined;
    }
    this.#hold(this.#editedTo(text));
    this.#showState();
    this.#saveIn(PAUSE_MS);
  }

  // Puts another text in the editor, and keeps the one there as an earlier draft.
  replace(text) {
    if (text === this.editor.text) return;
    this.#keepCopy(this.editor.text);
    this.editor.replace(text);
  }

  // Gives up a text that the server would not keep, or first puts it in the editor to be shortened.
  settleUnstorable({ isWanted }) {
    const entry = this.#unstorable.shift();
    if (isWanted) this.replace(entry.draft.code);
    this.outbox.remove(entry);
    if (this.#unstorable.length === 0) this.notices.hide("unstorable");
  }

  async save() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#showState();
    const before = this.#draft;
    try {
      // A copy is safe on the server before its original is overwritten there.
      if (this.#draft.id) await this.#sendEarlier();
      const mayBeBehind = await this.#sendCurrent();
      await this.#sendEarlier();
      if (mayBeBehind) this.#catchUp();
      this.#problem = undefined;
    } catch (error) {
      this.#problem = error;
    }
    this.#isSending = false;
    this.#showState();
    const isStuck = this.#problem && isUnstorable(this.#problem) && this.#draft === before;
    if (this.#waiting.length > 0 && !isStuck) this.#saveIn(this.#problem ? RETRY_MS : PAUSE_MS);
  }

  get #waiting() {
    return [...this.#earlier, this.#unsent].filter(Boolean);
  }

  get #isAtRisk() {
    return this.#waiting.some((entry) => !entry.sealed);
  }

  #editedTo(code) {
    const { id, revision, lineage } = this.#draft;
    return { id, revision, code, lineage: afterEdit(lineage, this.#writer) };
  }

  #hold(draft) {
    this.#draft = draft;
    this.#unsent = this.outbox.put(draft, this.#slot);
    this.#slot = this.#unsent.slot;
    tabMemory.set("writer", lastWriter(draft.lineage));
  }

  #keepCopy(code) {
    if (!isUntouched(code, this.starter)) this.#earlier.push(this.outbox.put({ code, earlier: true }));
  }

  // Gives whether the server may have a later text than this one.
  async #sendCurrent() {
    const sent = this.#unsent;
    if (!sent) return;
    const { id, revision, diverged, outdated } = await requestJson(this.url, sent.draft, { timeoutMs: TIMEOUT_MS });
    // The revision of an outdated save is that of a text which this page has not seen, and so must not overwrite.
    this.#draft = { ...this.#draft, id, revision: outdated ? undefined : revision };
    if (diverged) this.notices.show("diverged");
    if (this.#unsent !== sent) return void this.#hold(this.#draft);
    // The next page may have been made before this save, and will then look for the text in the outbox.
    if (!this.#isLeaving) this.outbox.remove(sent);
    this.#unsent = undefined;
    return diverged || outdated;
  }

  async #sendEarlier() {
    for (let entry; (entry = this.#earlier[0]); this.#earlier.shift()) {
      try {
        await requestJson(this.url, { ...entry.draft, earlier: true }, { timeoutMs: TIMEOUT_MS });
        this.outbox.remove(entry);
        if (!entry.draft.earlier) this.notices.show("diverged");
      } catch (error) {
        if (!isUnstorable(error)) throw error;
        this.#unstorable.push(entry);
        this.notices.show("unstorable", error.message);
      }
    }
  }

  // The page may be gone before any answer, so nothing waits its turn. A browser sends at most 64 KB in this way.
  #sendOnLeaving() {
    for (const entry of this.#waiting.filter((each) => !this.#sentOnLeaving.has(each))) {
      this.#sentOnLeaving.add(entry);
      requestJson(this.url, { ...entry.draft, earlier: entry !== this.#unsent }, { keepalive: true }).catch(() => {});
    }
  }

  // Takes up what another tab or device has saved, once everything here is safe.
  async #catchUp() {
    if (this.#waiting.length > 0) return this.save();
    const ours = this.#draft;
    const [current, ...others] = await requestJson(this.url).catch(() => []);
    if (!current || this.#draft !== ours || (current.id === ours.id && current.revision === ours.revision)) return;
    this.#draft = current;
    // Its edits so far belong to another text.
    this.#writer = randomName();
    tabMemory.set("writer", undefined);
    this.#showState();
    if (current.code === ours.code) return;
    this.editor.replace(current.code, { isEdit: false });
    this.#takenUp = { before: ours.code, after: current.code };
    this.notices.hide("diverged");
    if (ours.id) this.notices.show(others.some(({ code }) => code === ours.code) ? "displaced" : "updated");
  }

  #showState() {
    const isWaiting = this.#waiting.length > 0;
    if (!isWaiting || !this.#problem) return this.notices.showState(isWaiting ? "saving" : this.#draft.revision ? "saved" : "none");
    const state = isUnstorable(this.#problem) ? "refused" : this.#problem.status === 401 ? "signed-out" : "failed";
    this.notices.showState(state, this.#problem.reason ?? "", this.#isAtRisk);
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }
}
