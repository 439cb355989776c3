// Explain: a note that opens beside a number, and gives the focus back when it closes.
import { onClick, part } from "./dom.js";
import { call } from "./driver.js";

const GAP = 12;

/** @type {HTMLElement | null} */
let opener = null;

export function watchExplaining() {
  const note = part("#explanation");
  onClick("[data-explain]", async (button) => {
    if (button === opener) return close();
    const { value: html } = await call("explain", { topic: button.dataset.explain });
    close();
    opener = button;
    button.ariaExpanded = "true";
    part("#explanation > div").innerHTML = html;
    note.ariaLabel = note.querySelector("h2, h3")?.textContent ?? "";
    note.hidden = false;
    place(note, button);
    part("#explanation > div").scrollTop = 0;
    part("#explanation > div").focus({ preventScroll: true });
  });
  onClick("[data-command=close-explanation]", () => close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || target.closest("[data-explain]")) return;
    if (!note.contains(target) || target.closest("[data-changes]")) close({ refocus: false });
  });
  // Tab leaves the note for the place that it was opened from.
  note.addEventListener("keydown", (event) => {
    const ends = event.shiftKey ? "[data-command=close-explanation]" : "#explanation .controls button";
    if (event.key === "Tab" && event.target instanceof Element && event.target.matches(ends)) close();
  });
  addEventListener("popstate", () => close({ refocus: false }));
}

function close({ refocus = true } = {}) {
  if (!opener) return;
  part("#explanation").hidden = true;
  opener.ariaExpanded = "false";
  if (refocus) opener.focus({ preventScroll: true });
  opener = null;
}

/** To one side of what it explains if there is room, and otherwise under or over the button.
 * @param {HTMLElement} note @param {HTMLElement} button */
function place(note, button) {
  note.style.maxHeight = "";
  const at = button.getBoundingClientRect();
  const subject = (button.closest("figure, .card") ?? button).getBoundingClientRect();
  const [width, screenWidth] = [note.offsetWidth, document.documentElement.clientWidth];
  const side = [subject.right + GAP, subject.left - GAP - width].find((x) => x >= 0 && x + width <= screenWidth);
  const [below, above] = [innerHeight - at.bottom - 2 * GAP, subject.top - 2 * GAP];
  let top;
  if (side !== undefined) top = Math.min(subject.top, innerHeight - note.offsetHeight - GAP);
  else {
    const room = Math.max(below, above, innerHeight / 2);
    note.style.maxHeight = `${Math.min(room, note.offsetHeight)}px`;
    top = above === room ? subject.top - GAP - note.offsetHeight : Math.min(at.bottom + GAP, innerHeight - note.offsetHeight - GAP);
  }
  const left = side ?? Math.min(Math.max(at.left + (at.width - width) / 2, GAP), screenWidth - width - GAP);
  Object.assign(note.style, { left: `${left + scrollX}px`, top: `${Math.max(top, GAP) + scrollY}px` });
}
