// Exports, and the offline copy.
import { showFailure, showStatus } from "./chrome.js";
import { onClick } from "./dom.js";
import { ask, call, run } from "./driver.js";
import { offlineCopy } from "./engine.js";
import { pictureOf } from "./picture.js";

const KEEP_URL_MS = 60_000;
let isCancelled = false;

export function watchDownloads() {
  onClick("[data-export], [data-download]", (button) => {
    const { download = "", export: kind = download, figure } = button.dataset;
    button.closest("details.menu")?.removeAttribute("open");
    if (kind === "print") run(() => exportAs("html", null, printOut));
    else run(() => exportAs(kind, figure === undefined ? null : Number(figure), save));
  });
  onClick("[data-command=cancel]", () => (isCancelled = true));
  onClick("[data-command=licences]", () => {
    const inside = document.querySelector("#licences")?.textContent;
    if (inside) save(new Blob([inside]), "rocwise-licences.txt");
    else open("licences.txt");
  });
  onClick("[data-command=offline]", () => {
    offlineCopy().then(
      (copy) => save(copy, "rocwise.html"),
      () => showFailure("assets"),
    );
  });
}

/** Python may first need its jobs finished, and then its charts drawn.
 * @param {string} kind @param {number | null} figure @param {(content: Blob, name: string) => unknown} deliver */
async function exportAs(kind, figure, deliver) {
  /** @type {Uint8Array[]} */
  let pictures = [];
  let lacking = ""; // letters that a PDF's font does not have; Python words the refusal
  isCancelled = false;
  showStatus("preparing");
  while (!isCancelled) {
    const { value, buffer } = await call("export", { kind, figure, lacking }, pictures);
    if (value.unfinished) await finishJobs();
    else if (value.draw) {
      pictures = [];
      try {
        for (const drawing of value.draw) pictures.push(await pictureOf(drawing, value.format));
      } catch (error) {
        lacking = /** @type {{lacking?: string}} */ (error).lacking ?? "";
        if (!lacking) throw error;
      }
    } else {
      if (buffer) await deliver(new Blob([buffer]), value.name);
      break;
    }
  }
  return ask("refresh");
}

async function finishJobs() {
  while (!isCancelled) {
    const { progress } = (await call("advance")).value;
    if (progress === null) return;
    showStatus("preparing", progress);
  }
}

/** The whole report, where the browser's own Print gives only the open tab. @param {Blob} html */
async function printOut(html) {
  const frame = Object.assign(document.createElement("iframe"), { className: "printer", srcdoc: await html.text() });
  frame.inert = true;
  frame.onload = () => {
    frame.contentWindow?.addEventListener("afterprint", () => setTimeout(() => frame.remove()));
    frame.contentWindow?.print();
  };
  document.querySelector(".printer")?.remove();
  document.body.append(frame);
}

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
