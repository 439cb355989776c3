// The parts of the page that work before Python is up: its language, its state and its messages.
import strings from "page-strings";
import { all, part } from "./dom.js";

/** @typedef {"en" | "he"} Language */
/** @typedef {"loading" | "ready" | "busy" | "done" | "error"} State */

/** @type {Language} */
export let language = "en";

/** @param {Language} chosen */
export function setLanguage(chosen) {
  language = chosen;
  Object.assign(document.documentElement, { lang: chosen, dir: chosen === "he" ? "rtl" : "ltr" });
  document.title = strings[chosen].title;
  part("#language").lang = otherLanguage();
  for (const element of all("[data-text]")) say(element, element.dataset.text);
  for (const element of all("[data-label]")) {
    const label = (element.ariaLabel = strings[chosen][element.dataset.label ?? ""]);
    if (element.matches("button.icon")) element.title = label;
    if (element.matches("#search")) element.setAttribute("placeholder", label);
  }
}

/** @returns {Language} */
export function otherLanguage() {
  return language === "he" ? "en" : "he";
}

/** @param {HTMLElement} element @param {string} key */
function say(element, key = "") {
  element.dataset.text = key;
  element.textContent = strings[language][key] ?? "";
}

/** @param {State} state */
export function setState(state) {
  document.body.dataset.state = state;
}

/** @param {string} key A sentence's key, or nothing. @param {number} [done] For work that can be cancelled. */
export function showStatus(key, done) {
  say(part("#status span"), key);
  part("#status").classList.toggle("shown", key !== "");
  part("#status progress").hidden = part("#status button").hidden = done === undefined;
  part("#status progress").setAttribute("value", String(done ?? 0));
}

/** @param {string} code What failed, or nothing to clear the message. */
export function showFailure(code) {
  say(part("#failure"), code && `failed_${code}`);
  part("#failure").hidden = !code;
}
