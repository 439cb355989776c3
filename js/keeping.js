// Keeps the user's work: undo and redo, the browser's Back, and a question before leaving.
import { onClick } from "./dom.js";
import { edit, hasUnsavedWork } from "./driver.js";
import { isBeingTyped, letGo } from "./screen.js";

export function watchWork() {
  onClick("[data-travel]", ({ dataset }) => travel(dataset.travel ?? ""));
  document.addEventListener("keydown", (event) => {
    // On a Hebrew keyboard the key is ז, and only its place says that it is Z.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(letter)) return;
    if (isBeingTyped() || document.activeElement?.id === "search") return; // the field's own undo comes first
    event.preventDefault();
    travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
  addEventListener("popstate", () => {
    // The guide's contents are plain links, whose entries have no state of ours.
    const { view = "guide", tab } = history.state ?? {};
    edit({ name: "@view", value: view }, ...(view === "analyze" ? [{ name: "@tab", value: tab }] : []));
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}

/** @param {string} way */
function travel(way) {
  letGo();
  edit({ name: `@${way}`, value: true });
}
