// The ways data come in: chosen, dropped or pasted.
import { showFailure } from "./chrome.js";
import { onClick, part } from "./dom.js";
import { open } from "./driver.js";

export function watchIntake() {
  const chooser = /** @type {HTMLInputElement} */ (part("#data-file"));
  onClick("[data-command=choose]", () => chooser.click());
  chooser.addEventListener("change", () => {
    openOne([...(chooser.files ?? [])]);
    chooser.value = ""; // or choosing the same file again, once corrected, would do nothing
  });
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
      if (kind === "drop") openOne([...event.dataTransfer.files]);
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

/** @param {File[]} files */
function openOne(files) {
  if (files.length > 1) showFailure("several");
  else if (files.length) open(files[0]);
}
