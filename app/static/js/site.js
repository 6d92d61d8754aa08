// What every page needs from the browser: the theme, local times, dialogs, and parts that update.
import "./forms.js";
import { problemNotice, requestHtml } from "./requests.js";
import { browserMemory } from "./storage.js";

const REFRESH_MS = 700;
const TIME_FORMAT = { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const root = document.documentElement;

document.querySelector("#theme").addEventListener("click", () => {
  const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = current === "dark" ? "light" : "dark";
  document.cookie = `subgrader_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, TIME_FORMAT);
}

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

// When someone leaves, their other tabs must not stay open for the next person.
const leaving = new BroadcastChannel("leaving");
leaving.addEventListener("message", () => location.assign("/"));
if (new URLSearchParams(location.search).has("left")) {
  leaving.postMessage("left");
  history.replaceState(null, "", "/");
}

for (const input of document.querySelectorAll("[data-own-zone]")) input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

// The server knows nothing of a guest's drafts that still wait in the workspace's outbox.
const guestWork = document.querySelector("[data-if-unsent]");
if (guestWork && browserMemory.entries().some(([slot]) => slot.startsWith(`draft ${document.body.dataset.owner} `))) {
  guestWork.hidden = guestWork.disabled = false;
}

for (const part of document.querySelectorAll("[data-loads]")) {
  requestHtml(part.dataset.loads).then(
    (html) => (part.innerHTML = html),
    (error) => part.replaceChildren(problemNotice(error)),
  );
}

const partOf = async (url, id) => new DOMParser().parseFromString(await requestHtml(url), "text/html").getElementById(id);

const filters = document.querySelector("form[data-updates]");
let latest;
filters?.addEventListener("input", async () => {
  const url = (latest = `?${new URLSearchParams(new FormData(filters))}`);
  const fresh = await partOf(url, filters.dataset.updates);
  if (url !== latest) return;
  document.getElementById(fresh.id).replaceWith(fresh);
  history.replaceState(null, "", url);
});

for (let part; (part = document.querySelector("[data-refreshes]")); ) {
  await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  const fresh = await partOf(location.href, part.id).catch(() => null);
  // Replacing it would take the focus from someone about to press a button in it.
  if (fresh && !(part.contains(document.activeElement) && "refreshes" in fresh.dataset)) part.replaceWith(fresh);
}
