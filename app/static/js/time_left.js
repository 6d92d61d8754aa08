// Counts down a timer that the server keeps. The browser's clock only measures how long ago the server was asked.
import { requestJson } from "./requests.js";

// It asks again since staff can add minutes, and since a sleeping laptop's clock may stand still.
const ASK_AGAIN_MS = 30_000;
const WARN_SECONDS = 300;
const twoDigits = (count) => String(count).padStart(2, "0");

class TimeLeft extends HTMLElement {
  #endsAt;

  connectedCallback() {
    this.#set(Number(this.dataset.seconds));
    setInterval(() => this.#show(), 250);
    setInterval(() => this.#ask(), ASK_AGAIN_MS);
    document.addEventListener("visibilitychange", () => this.#ask());
  }

  #set(seconds) {
    this.#endsAt = performance.now() + 1000 * seconds;
    this.#show();
  }

  async #ask() {
    if (document.hidden) return;
    const askedAt = performance.now();
    const timer = await requestJson(this.dataset.source).catch(() => null);
    // Taking off the whole round trip never shows more time than there is.
    if (timer) this.#set(timer.seconds_left - (performance.now() - askedAt) / 1000);
  }

  #show() {
    const left = Math.max(Math.floor((this.#endsAt - performance.now()) / 1000), 0);
    const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
    const clock = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(left % 60)}`;
    const text = left ? `${clock} left` : "Time is up";
    const tone = !left ? "bad" : left <= WARN_SECONDS ? "warn" : "neutral";
    if (text === this.textContent) return;
    this.textContent = text;
    if (this.classList.contains(tone)) return;
    this.className = `badge nowrap ${tone}`;
    // A screen reader is silent on a timer, so it is told of these two moments.
    const announcer = document.querySelector("#announcer");
    if (announcer) announcer.textContent = text;
  }
}

customElements.define("time-left", TimeLeft);
