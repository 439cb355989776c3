// Wires the page together.
import { otherLanguage, setLanguage } from "./chrome.js";
import { watchCopying } from "./copy.js";
import { all, onClick, part } from "./dom.js";
import { watchDownloads } from "./download.js";
import { ask, edit, run, start } from "./driver.js";
import { watchExplaining } from "./explain.js";
import { watchControls } from "./form.js";
import { watchIntake } from "./intake.js";
import { watchWork } from "./keeping.js";
import { watchSearch } from "./search.js";

setLanguage(/^(he|iw)\b/.test(navigator.language) ? "he" : "en");
part("#cannot-start").remove();
part("#app").hidden = false;

watchIntake();
watchControls();
watchDownloads();
watchCopying();
watchMenus();
watchSearch();
watchExplaining();
watchWork();
onClick("[data-command=example]", () => run(() => ask("example")));
onClick("[data-command=skip]", () => {
  part("#report").focus({ preventScroll: true });
  part("#report").scrollIntoView();
});
onClick("[data-command=language]", () => {
  const value = otherLanguage();
  setLanguage(value);
  edit({ name: "@language", value });
});
start();

function watchMenus() {
  /** @param {(menu: HTMLElement) => boolean} stays */
  const close = (stays) => all("details.menu[open]").forEach((menu) => stays(menu) || menu.removeAttribute("open"));
  document.addEventListener("click", ({ target }) => close((menu) => target instanceof Node && menu.contains(target)));
  document.addEventListener("keydown", ({ key }) => close(() => key !== "Escape"));
}
