// Turns what the user does to a control into an edit.
import { onClick } from "./dom.js";
import { edit, endTyping, follow, type } from "./driver.js";
import { goTo, reveal, touched } from "./screen.js";

export function watchControls() {
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) || !target.name) return;
    const { name, value, dataset } = target;
    touched(target);
    if (dataset.stops) follow({ name, value: JSON.parse(dataset.stops)[Number(value)] });
    else if (target.type !== "checkbox") type({ name, value, typed: true });
  });

  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) {
      touched(target);
      edit({ name: target.name, value: target.value });
    } else if (target instanceof HTMLInputElement && target.type === "checkbox") {
      edit({ name: target.name, value: target.checked, item: target.getAttribute("value") ?? undefined });
    } else endTyping();
  });

  document.addEventListener("chart-pick", (event) => follow(/** @type {CustomEvent} */ (event).detail));

  onClick("[data-changes]", (button, { detail: clicks }) => {
    // The next question moves up under the pointer, where a double click would answer it unread.
    if (clicks > 1 && button.closest(".questions, .answers")) return;
    const { "@anchor": anchor, ...changes } = JSON.parse(button.dataset.changes ?? "{}");
    goTo(anchor ?? button.dataset.anchor ?? "");
    edit(...Object.entries(changes).map(([name, value]) => ({ name, value })));
  });
  onClick("button[data-view]", ({ dataset }) => edit({ name: "@view", value: dataset.view }));
  onClick("button[data-place]", ({ dataset }) => edit({ name: "@place", value: dataset.place }));
  onClick("[data-jump]", ({ dataset }) => reveal(document.getElementById(dataset.jump ?? "")));
  // The guide's contents are plain links, whose entries have no state of ours.
  addEventListener("popstate", () => edit({ name: "@view", value: history.state?.view ?? "guide" }));
}
