// Puts a screen made by Python into the page, changing only what differs.
import { Idiomorph } from "idiomorph";
import { drawChart } from "./chart.js";
import { all, part } from "./dom.js";
import { showCharts } from "./live-chart.js";
import { fill, morphSelect } from "./select.js";

/**
 * @typedef {object} Screen
 * @property {"ready" | "done" | "error"} state
 * @property {string} alert HTML, as are `subviews`, `sidebar` and `report`.
 * @property {string} subviews
 * @property {string} place The part of the top bar that holds the view.
 * @property {string} sidebar
 * @property {string} report
 * @property {string[]} figures Each chart as JSON.
 * @property {boolean} running Whether some results are still to come.
 * @property {boolean} unsaved Whether leaving the page would lose choices.
 * @property {Record<string, boolean>} travel Whether there is a step to `undo`, and one to `redo`.
 * @property {string[]} reveal Selectors, of which the first that matches is brought into view.
 * @property {{view: string, tab: string, language: string, file: number | null, validation_file: number | null}} restore_state What Python needs to come back after a restart.
 */

const FACES = "aא≥χ <b>aא≥</b> <i>aא</i>";

/** @type {Record<string, string>} */
const painted = {};
/** @type {Set<Element>} */
const touchedControls = new Set();
/** The control that the user last touched, until an undo overrules them. @type {Element | null} */
let inHand = null;
/** How far down each view was left. @type {Record<string, number>} */
const scrolls = {};

history.replaceState({ view: "analyze", tab: "summary" }, "");

/** @param {Screen} screen */
export function paint(screen) {
  const { view, tab, language } = screen.restore_state;
  const isNewView = document.body.dataset.view !== view;
  const isNewTab = document.body.dataset.tab !== tab;
  document.body.dataset.tab = tab;
  if (isNewView) scrolls[document.body.dataset.view ?? ""] = scrollY;
  // An entry for each view and tab, so that the browser's Back moves among them before it leaves the page.
  const entry = history.state ?? { view: "guide" };
  if (entry.view !== view || (view === "analyze" && entry.tab !== tab)) history.pushState({ view, tab }, "");
  document.body.dataset.view = view;
  document.body.toggleAttribute("data-running", screen.running);
  for (const button of all("#views button")) button.ariaCurrent = button.dataset.place === screen.place ? "page" : null;
  for (const button of all("[data-travel]")) button.ariaDisabled = String(!screen.travel[button.dataset.travel ?? ""]);
  part("#welcome").hidden = screen.report !== "";
  part("#workspace").hidden = screen.report === "";
  for (const region of /** @type {const} */ (["alert", "subviews", "sidebar", "report"])) {
    if (painted.language !== language) part(`#${region}`).innerHTML = painted[region] = screen[region]; // little is alike
    else morph(region, screen[region]);
  }
  painted.language = language;
  // A style with :has() would do, but would make the browser style the whole page again at every change.
  document.documentElement.classList.toggle("with-contents", all(".on-this-tab").length > 0);
  fill(document.querySelector("select[name=state]")); // every study needs this one
  for (const control of touchedControls) {
    showWhatIsInForce(control);
    if (control !== document.activeElement) touchedControls.delete(control);
  }
  const target = screen.reveal.splice(0).flatMap((selector) => all(selector))[0];
  showCharts(all("[data-chart]"), screen.figures, () => {
    if (target) reveal(target);
    else if (isNewView) scrollTo(0, scrolls[view] ?? 0);
    else if (isNewTab) scrollBy(0, Math.min(part("#report").getBoundingClientRect().top, 0));
  });
}

/** A choice that Python refused has the same HTML as before, so the morph leaves it. @param {Element} control */
function showWhatIsInForce(control) {
  if (control instanceof HTMLSelectElement) {
    const place = Math.max([...control.options].findIndex((option) => option.defaultSelected), 0);
    if (control.selectedIndex !== place) control.selectedIndex = place;
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else if ((control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) && !isHeld(control)) {
    control.value = control.defaultValue;
  }
}

/** @param {Node} control */
function isHeld(control) {
  return control === inHand && control === document.activeElement;
}

/** Unfolds what hides an element, and brings it and the keyboard's focus there. @param {HTMLElement | null} target */
export function reveal(target) {
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  const toolbar = document.querySelector(".toolbar");
  const covered = toolbar && getComputedStyle(toolbar).position === "sticky" ? toolbar.clientHeight : 0;
  document.documentElement.style.setProperty("--covered", `${covered}px`);
  const field = target.closest(".field");
  (field ?? target).scrollIntoView({ block: field || target.matches("input, select, button") ? "center" : "start" });
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Whether the user has typed in the field that has the focus. What they typed is then left as it is. */
export function isBeingTyped() {
  return Boolean(inHand?.matches("input[type=text], textarea") && isHeld(inHand));
}

export function letGo() {
  inHand = null;
}

/** A control that the user touched may need putting back, even though its HTML is the same. @param {Element} control */
export function touched(control) {
  delete painted[control.closest("#sidebar, #report")?.id ?? ""];
  touchedControls.add(control);
  inHand = control;
}

/** Draws a chart and loads the report's fonts, and takes them away before they show. @param {string} chart */
export function warmUpPainting(chart) {
  const sample = Object.assign(document.createElement("div"), { className: "paper", innerHTML: FACES });
  sample.append(Object.assign(document.createElement("div"), { className: "caution", innerHTML: FACES }));
  sample.append(drawChart(JSON.parse(chart)));
  document.body.appendChild(sample).getBoundingClientRect();
  sample.remove();
}

/** @param {number} done @returns {boolean} Whether a bar is in view, and with it a way to cancel. */
export function paintProgress(done) {
  const bars = all("#report progress");
  for (const bar of bars) bar.setAttribute("value", String(done));
  return bars.some((bar) => !bar.closest("details:not([open])") && bar.getBoundingClientRect().top < innerHeight);
}

/** @param {string} region @param {string} html */
function morph(region, html) {
  if (painted[region] === html) return;
  painted[region] = html;
  Idiomorph.morph(part(`#${region}`), html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: Boolean(inHand?.matches("[type=text], [type=range], textarea") && isHeld(inHand)),
    callbacks: {
      // Whether a fold is open is the user's, and what is inside a chart is chart.js's.
      beforeAttributeUpdated: (name) => name !== "open" && name !== "aria-expanded",
      beforeNodeMorphed(old, next) {
        if (old instanceof HTMLSelectElement && next instanceof HTMLSelectElement) {
          morphSelect(old, next);
          return false;
        }
        // What is being typed stays, but the field learns the value to show once it is left.
        if (isHeld(old) && "defaultValue" in old && "defaultValue" in next) old.defaultValue = next.defaultValue;
        if (old.isEqualNode(next)) return [...touchedControls].some((control) => old.contains(control));
        if (!(old instanceof HTMLElement && next instanceof HTMLElement && old.dataset.chart && next.dataset.chart)) {
          return true;
        }
        for (const { name, value } of next.attributes) old.setAttribute(name, value);
        return false;
      },
    },
  });
}
