// Turns what the user does to a control into an edit.
import { all, onClick } from "./dom.js";
import { edit, endAction, endTyping, follow, type } from "./driver.js";
import { reveal, touched } from "./screen.js";

/** The marker last ticked or unticked, where a Shift-click's range starts. */
let lastMarker = "";

export function watchControls() {
  document.addEventListener("input", ({ target }) => {
    const isControl = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!isControl || !target.name || target.type === "checkbox") return;
    touched(target);
    const { name, value, dataset } = target;
    if (dataset.stops) follow({ name, value: JSON.parse(dataset.stops)[Number(value)] });
    else type({ name, value, typed: true });
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.name) {
      touched(target);
      edit({ name: target.name, value: target.value });
    } else if (target instanceof HTMLInputElement && target.type === "checkbox" && target.name) {
      touched(target);
      const { name, checked: value } = target;
      edit(target.hasAttribute("value") ? { name, value, item: target.value } : { name, value });
    } else {
      endTyping();
      endAction();
    }
  });
  document.addEventListener("chart-pick", (event) => follow(/** @type {CustomEvent} */ (event).detail));
  onClick("input[name=marker]", tickRange);
  onClick("[data-changes]", (button, { detail: clicks }) => {
    // The next question moves up under the pointer, where a double click would answer it unread.
    if (clicks > 1 && button.closest(".questions, .answers")) return;
    edit(...Object.entries(JSON.parse(button.dataset.changes ?? "{}")).map(([name, value]) => ({ name, value })));
  });
  onClick("[data-command=cancel]", () => edit({ name: "@paused", value: true }));
  onClick("button[data-view]", ({ dataset }) => edit({ name: "@view", value: dataset.view }));
  onClick("button[data-place]", ({ dataset }) => edit({ name: "@place", value: dataset.place }));
  onClick("[data-jump]", ({ dataset }) => reveal(document.getElementById(dataset.jump ?? "")));
}

/** @param {HTMLElement} clicked @param {MouseEvent} event */
function tickRange(clicked, { shiftKey }) {
  const { value, checked } = /** @type {HTMLInputElement} */ (clicked);
  const names = all("input[name=marker]").map((box) => box.getAttribute("value"));
  const [from, to] = [names.indexOf(lastMarker), names.indexOf(value)].sort((a, b) => a - b);
  if (shiftKey && from >= 0) edit({ name: checked ? "tick" : "untick", value: names.slice(from, to + 1) });
  lastMarker = value;
}
