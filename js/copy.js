// Copies a paragraph or a table, so that a word processor keeps its italics, rules and direction.
import { showFailure } from "./chrome.js";
import { all, onClick } from "./dom.js";

const RULE = "1px solid #000";
const THANKS_MS = 1500;
/** @type {Record<string, string>} */
const MARKS = { ltr: "\u200e", rtl: "\u200f" };

export function watchCopying() {
  onClick("[data-copy]", (button) => {
    const source = /** @type {HTMLElement} */ (button.closest("figure, .copyable"));
    const text = all(":scope > :not(.tools)", source).map(plainText).join("\n");
    const flavours = { "text/html": forWordProcessor(source), "text/plain": text };
    if (!toClipboard(flavours, source)) return showFailure("copy");
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), THANKS_MS);
  });
}

/** A table has tabs between its cells, and each cell on one line. @param {HTMLElement} part */
function plainText(part) {
  const line = (/** @type {HTMLElement} */ row) => all("th, td", row).map(cellText).join("\t");
  return part.querySelector("table") ? all("tr", part).map(line).join("\n") : cellText(part);
}

/** @param {HTMLElement} cell */
function cellText(cell) {
  const text = cell.textContent ?? "";
  return guard(text) + text;
}

/** A spreadsheet would run a user's "=…" as a formula. An invisible word joiner keeps it text. @param {string} text */
function guard(text) {
  return /^\s*[=+\-@]/.test(text) ? "\u2060" : "";
}

/**
 * By the copy command, since `navigator.clipboard` is absent on plain HTTP and cannot write HTML before Firefox 127.
 * @param {Record<string, string>} flavours @param {HTMLElement} source
 */
function toClipboard(flavours, source) {
  let isWritten = false;
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    for (const [type, content] of Object.entries(flavours)) event.clipboardData?.setData(type, content);
    event.preventDefault();
    isWritten = true;
  };
  document.addEventListener("copy", write);
  getSelection()?.selectAllChildren(source); // Safari copies only while something is selected
  document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", write);
  return isWritten;
}

/** Style sheets do not travel with the clipboard, and Word knows neither bdi nor figure. @param {HTMLElement} source */
function forWordProcessor(source) {
  const { dir, lang } = /** @type {HTMLElement} */ (source.closest("[dir]"));
  const copy = Object.assign(document.createElement("div"), { dir, lang, innerHTML: source.innerHTML });
  for (const tools of all(".tools", copy)) tools.remove();
  for (const cell of all("th, td", copy)) cell.prepend(guard(cell.textContent ?? ""));
  // Direction marks alone, since LibreOffice applies a span's direction to its whole paragraph.
  for (const isolate of all("bdi", copy)) {
    const marks = isolate.dir === dir ? [] : [MARKS[dir], MARKS[isolate.dir]];
    isolate.replaceWith(...marks, ...isolate.childNodes, ...[...marks].reverse());
  }
  for (const line of all("figcaption.run-in, figcaption:not(.run-in) > *", copy)) {
    const paragraph = copy.insertBefore(document.createElement("p"), line.closest("figcaption"));
    paragraph.append(...line.childNodes);
    if (line.matches(".title")) paragraph.style.fontStyle = "italic";
    else paragraph.style.fontWeight = "bold";
  }
  copy.querySelector("figcaption")?.remove();
  for (const paragraph of all("p, table", copy)) paragraph.dir = dir;
  for (const table of all("table", copy)) table.style.borderCollapse = "collapse";
  for (const cell of all("th, td", copy)) {
    const textAlign = cell.matches(".words") ? (dir === "rtl" ? "right" : "left") : "center";
    Object.assign(cell.style, { fontWeight: "normal", padding: "2pt 5pt", textAlign });
    if (cell.matches(".level")) cell.style.textIndent = "10pt";
    if (cell.closest("thead")) cell.style.borderTop = RULE;
    if (cell.closest("tr:last-child")) cell.style.borderBottom = RULE;
  }
  return `<meta charset="utf-8">${copy.outerHTML}`;
}
