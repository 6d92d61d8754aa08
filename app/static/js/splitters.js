// Dividers that move by pointer or arrow keys, and stay where they were put.
import { browserMemory } from "./storage.js";

const [LEAST, MOST, STEP] = [15, 80, 2];

for (const splitter of document.querySelectorAll(".splitter")) {
  const { property } = splitter.dataset;
  const isVertical = splitter.ariaOrientation === "vertical";

  const place = (percent) => {
    percent = Math.min(Math.max(percent, LEAST), MOST);
    splitter.ariaValueNow = Math.round(percent);
    splitter.closest(".workspace").style.setProperty(property, `${percent}%`);
    browserMemory.set(property, percent);
  };

  if (browserMemory.get(property)) place(Number(browserMemory.get(property)));

  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const whole = splitter.parentElement.getBoundingClientRect();
    const pane = splitter.previousElementSibling.getBoundingClientRect();
    place(100 * (isVertical ? (event.clientX - pane.left) / whole.width : (event.clientY - pane.top) / whole.height));
  });
  splitter.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    place(Number(splitter.ariaValueNow) + STEP * direction);
  });
}
