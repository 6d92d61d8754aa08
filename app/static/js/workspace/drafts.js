// Saves the editor's text as it is typed.
import { requestJson } from "../requests.js";
import { Outbox } from "./outbox.js";

const [PAUSE_MS, RETRY_MS, KEEPALIVE_CHARS] = [600, 3000, 15000];

export class Drafts {
  #timer;
  #isSaving = false;

  // `show` is told the state: saving, saved, diverged, offline, signed-out, or refused with a message.
  constructor({ id, starter, draft, draftAge, keys }, show) {
    this.url = `/api/exercises/${id}/drafts`;
    this.show = show;
    this.outbox = new Outbox(id, keys);
    const stored = draft ?? { code: starter };
    // Whichever text is newest goes in the editor. The others are sent first, and so are kept as earlier drafts.
    const waiting = this.outbox.waiting().sort((first, second) => first.time - second.time);
    const isLocalNewer = waiting.length > 0 && (!draft || waiting.at(-1).time > Date.now() - 1000 * draftAge);
    this.saved = stored;
    this.initialText = isLocalNewer ? waiting.at(-1).code : stored.code;
    this.leftovers = waiting;
  }

  attach(editor) {
    this.editor = editor;
    addEventListener("online", () => this.save());
    addEventListener("pagehide", () => this.save());
    addEventListener("focus", () => this.catchUp());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.save() : this.catchUp()));
    addEventListener("beforeunload", (event) => this.isAtRisk && this.isDirty && event.preventDefault());
    this.save();
  }

  get isDirty() {
    return this.editor.text !== this.saved.code || this.leftovers.length > 0;
  }

  edited() {
    this.#keepLocally();
    if (!this.hasFailed) this.show("saving");
    this.#saveIn(PAUSE_MS);
  }

  async save() {
    if (this.#isSaving) return;
    if (!this.isDirty) return this.#settle();
    this.#isSaving = true;
    try {
      const hadLeftovers = this.leftovers.length > 0;
      while (this.leftovers.length > 0) {
        const [entry] = this.leftovers;
        const receipt = await this.#send(entry).catch((error) => {
          // One that can never be saved must not hold up the rest.
          if (error.status !== 413 && error.status !== 422) throw error;
        });
        if (receipt && entry.code === this.initialText) this.saved = receipt;
        if (!receipt) this.#keepLocally();
        this.outbox.remove(this.leftovers.shift().slot);
      }
      this.saved = await this.#send({ ...this.saved, code: this.editor.text });
      this.hasFailed = false;
      this.#settle(this.saved.diverged && !hadLeftovers);
    } catch (error) {
      this.hasFailed = true;
      const isHopeless = error.status === 413 || error.status === 422;
      this.show(isHopeless ? "refused" : error.status === 401 ? "signed-out" : "offline", error.message);
      if (!isHopeless) this.#saveIn(RETRY_MS);
    } finally {
      this.#isSaving = false;
    }
  }

  // Takes up what another tab or device has saved, unless there is something here to lose.
  async catchUp() {
    if (this.isDirty) return this.save();
    const before = this.saved;
    const [current] = await requestJson(this.url).catch(() => []);
    if (!current || this.isDirty || this.saved !== before) return;
    this.saved = current;
    if (current.code !== this.editor.text) this.editor.replace(current.code, { isEdit: false });
  }

  async #send({ id, revision, code }) {
    // A request that outlives its page may be 64 KB at most. A longer text waits in the outbox.
    return { ...(await requestJson(this.url, { id, revision, code }, { keepalive: code.length < KEEPALIVE_CHARS })), code };
  }

  #settle(hasDiverged = false) {
    if (hasDiverged) this.show("diverged");
    if (this.isDirty) {
      this.#keepLocally();
      return this.#saveIn(PAUSE_MS);
    }
    this.outbox.remove();
    this.show(this.saved.id ? "saved" : "");
  }

  #keepLocally() {
    const { id, revision } = this.saved;
    this.isAtRisk = !this.outbox.put({ id, revision, code: this.editor.text, time: Date.now() });
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }
}
