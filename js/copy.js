// Copies a paragraph or a table, so that a word processor keeps its italics, rules and direction.
import { showFailure } from "./chrome.js";
import { all, onClick } from "./dom.js";

const RULE = "1px solid #000";
const THANKS_MS = 1500;

export function watchCopying() {
  onClick("[data-copy]", (button) => {
    const source = /** @type {HTMLElement} */ (button.closest("figure, .copyable"));
    const text = all(":scope > :not(.tools)", source).map((part) => part.innerText).join("\n");
    const flavours = { "text/html": forWordProcessor(source), "text/plain": text };
    if (!toClipboard(flavours, source)) return showFailure("copy");
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), THANKS_MS);
  });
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
  for (const isolate of all("bdi", copy)) {
    const span = Object.assign(document.createElement("span"), { dir: isolate.dir });
    const mark = dir === "rtl" && isolate.dir === "ltr" ? "\u200e" : "";
    span.append(mark, ...isolate.childNodes, mark);
    isolate.replaceWith(span);
  }
  for (const line of all("figcaption > *", copy)) {
    const paragraph = copy.insertBefore(document.createElement("p"), line.parentElement);
    paragraph.append(line);
    if (line.matches(".title")) line.style.fontStyle = "italic";
  }
  copy.querySelector("figcaption")?.remove();
  for (const paragraph of all("p, table", copy)) paragraph.dir = dir;
  for (const table of all("table", copy)) table.style.borderCollapse = "collapse";
  for (const cell of all("th, td", copy)) {
    const textAlign = cell.matches(".words") ? (dir === "rtl" ? "right" : "left") : "center";
    Object.assign(cell.style, { fontWeight: "normal", padding: "2pt 5pt", textAlign });
    if (cell.closest("thead")) cell.style.borderTop = RULE;
    if (cell.closest("tr:last-child")) cell.style.borderBottom = RULE;
  }
  return `<meta charset="utf-8">${copy.outerHTML}`;
}
