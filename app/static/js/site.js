// What every page needs from the browser: the theme, local times, dialogs and live filters.

const root = document.documentElement;

document.querySelector("#theme").addEventListener("click", () => {
  const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = current === "dark" ? "light" : "dark";
  document.cookie = `subgrader_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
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

const filters = document.querySelector("form[data-updates]");
let latest;
filters?.addEventListener("input", async () => {
  const url = (latest = `?${new URLSearchParams(new FormData(filters))}`);
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  if (url !== latest) return;
  const { updates } = filters.dataset;
  document.getElementById(updates).replaceChildren(...page.getElementById(updates).childNodes);
  history.replaceState(null, "", url);
});
