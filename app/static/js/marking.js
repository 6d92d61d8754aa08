// What marking needs from the browser: keys, the running total, the lease, and a comment's form beside its line.
import { problemNotice, requestHtml } from "./requests.js";

const RENEW_MS = 60_000;
const rubric = document.querySelector(".rubric");
const isTyping = (element) => element.matches("textarea, select, input:not([type=checkbox])");

function press(event) {
  const { key, target } = event;
  if (document.querySelector("dialog[open]") || event.altKey || event.isComposing) return;
  if (key === "Escape") return target.blur();
  const isChord = event.ctrlKey || event.metaKey;
  if (key === "Enter") {
    if (!isChord && target.matches("a, button, summary, textarea")) return;
    event.preventDefault();
    // A key that is held down must not mark the next answer too.
    if (!event.repeat) document.querySelector("[data-key=Enter]")?.click();
    return;
  }
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key.toLowerCase());
  if (!control || isChord || event.repeat || isTyping(target)) return;
  event.preventDefault();
  if (isTyping(control)) return control.focus();
  control.click();
  if (control.matches("summary")) control.parentElement.querySelector("input").focus();
}

function showTotal() {
  const typed = [...rubric.querySelectorAll("[name^=points]")].filter(({ value }) => value).map(({ value }) => value);
  const points = [...[...rubric.querySelectorAll("[data-points]:checked")].map(({ dataset }) => dataset.points), ...typed];
  const total = points.reduce((sum, each) => sum + Number(each), Number(rubric.dataset.start));
  const kept = Number(Math.min(Math.max(total, 0), rubric.dataset.outOf).toFixed(4));
  document.querySelector("#total").value = points.length > 0 || total ? kept : "–";
}

let renewedAt = -Infinity;

// Only while the marker is at work, so that a page which is left open holds nothing.
async function renew() {
  if (Date.now() - renewedAt < RENEW_MS) return;
  renewedAt = Date.now();
  const problems = await requestHtml(rubric.dataset.lease, {}).then(() => [], (error) => [problemNotice(error)]);
  document.querySelector("#lease").replaceChildren(...problems);
}

if (document.querySelector(".desk")) document.addEventListener("keydown", press);
if (rubric) {
  rubric.addEventListener("input", showTotal);
  showTotal();
  // Looking at a mark keeps nobody from changing it.
  const isMarked = "isMarked" in rubric.dataset;
  for (const name of isMarked ? ["input"] : ["input", "pointermove", "scroll"]) document.addEventListener(name, renew);
  if (!isMarked) renew();
}

const newComment = document.querySelector("#new-comment");
newComment?.closest("section").addEventListener("click", ({ target }) => {
  if (!target.dataset.line) return;
  newComment.elements.line.value = target.dataset.line;
  target.parentElement.after(newComment);
  newComment.elements.text.focus();
});
