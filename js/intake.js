// The ways data come in: chosen, dropped or pasted.
import { showFailure } from "./chrome.js";
import { onClick, part } from "./dom.js";
import { open } from "./driver.js";

export function watchIntake() {
  watchChooser("#data-file", "choose", "open");
  watchChooser("#validation-file", "choose-validation", "open_validation");
  onClick("[data-command=open-counts]", () => {
    const box = /** @type {HTMLTextAreaElement} */ (part("[name=typed_counts]"));
    if (box.value.trim()) open(new File([box.value], ""));
    else box.focus();
  });

  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      const panel = event.target instanceof Element ? event.target.closest("#section-cohorts") : null;
      const isValidation = Boolean(panel?.querySelector("[data-command=choose-validation]"));
      if (kind === "drop") openOne([...event.dataTransfer.files], isValidation ? "open_validation" : "open");
    });
  }

  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isInField = target instanceof Element && target.matches("input[type=text], textarea");
    if (isInField || !clipboardData || document.body.dataset.view !== "analyze") return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so the text comes first.
    const text = clipboardData.getData("text/plain");
    if (/[\r\n]/.test(text.trim())) open(new File([text], ""));
    else openOne([...clipboardData.files]);
  });
}

/** @param {string} selector @param {string} command @param {Parameters<typeof open>[1]} op */
function watchChooser(selector, command, op) {
  const chooser = /** @type {HTMLInputElement} */ (part(selector));
  onClick(`[data-command=${command}]`, () => chooser.click());
  chooser.addEventListener("change", () => {
    openOne([...(chooser.files ?? [])], op);
    chooser.value = ""; // or choosing the same file again, once corrected, would do nothing
  });
}

/** @param {File[]} files @param {Parameters<typeof open>[1]} op */
function openOne(files, op = "open") {
  if (files.length > 1) showFailure("several");
  else if (files.length) open(files[0], op);
}
