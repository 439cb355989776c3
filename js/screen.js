// Puts a screen made by Python into the page, changing only what differs.
import { Idiomorph } from "idiomorph";
import { drawChart } from "./chart.js";
import { all, part } from "./dom.js";
import { showCharts } from "./live-chart.js";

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
 * @property {{view: string, tab: string, language: string, file: number | null, earlier_file: number | null}} restore_state What Python needs to come back after a restart.
 */

const FACES = "aא≥χ <b>aא≥</b> <i>aא</i>";

/** @type {Record<string, string>} */
const painted = {};
/** @type {Set<Element>} */
const touchedControls = new Set();
/** How far down each view was left. @type {Record<string, number>} */
const scrolls = {};
let anchor = "";

history.replaceState({ view: "analyze" }, "");

/** @param {Screen} screen */
export function paint(screen) {
  const { view, tab, language } = screen.restore_state;
  const isNewView = document.body.dataset.view !== view;
  const isNewTab = document.body.dataset.tab !== tab;
  document.body.dataset.tab = tab;
  if (isNewView) scrolls[document.body.dataset.view ?? ""] = scrollY;
  // An entry for each view, so that the browser's Back leaves the guide and not the analysis.
  if (isNewView && view !== (history.state?.view ?? "guide")) history.pushState({ view }, "");
  document.body.dataset.view = view;
  document.body.toggleAttribute("data-running", screen.running);
  for (const button of all("#views button")) button.ariaCurrent = button.dataset.place === screen.place ? "page" : null;
  part("#welcome").hidden = screen.report !== "";
  part("#workspace").hidden = screen.report === "";
  for (const region of /** @type {const} */ (["alert", "subviews", "sidebar", "report"])) {
    if (painted.language !== language) part(`#${region}`).innerHTML = painted[region] = screen[region]; // little is alike
    else morph(region, screen[region]);
  }
  painted.language = language;
  for (const control of touchedControls) if (control !== document.activeElement) touchedControls.delete(control);
  const target = anchor ? document.getElementById(anchor) : null;
  anchor = "";
  showCharts(all("[data-chart]"), screen.figures, () => {
    if (target) reveal(target);
    else if (isNewView) scrollTo(0, scrolls[view] ?? 0);
    else if (isNewTab && part("#report").getBoundingClientRect().top < 0) part("#report").scrollIntoView();
  });
}

/** Unfolds what hides an element, and brings it and the keyboard's focus there. @param {HTMLElement | null} target */
export function reveal(target) {
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  (target.closest(".field") ?? target).scrollIntoView();
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** @param {string} id Where to scroll once the next screen is painted. */
export function goTo(id) {
  anchor = id;
}

/** A control that the user touched may need putting back, even though its HTML is the same. @param {Element} control */
export function touched(control) {
  delete painted[control.closest("#sidebar, #report")?.id ?? ""];
  touchedControls.add(control);
}

/** Draws a chart and loads the report's fonts, and takes them away before they show. @param {string} chart */
export function warmUpPainting(chart) {
  const sample = Object.assign(document.createElement("div"), { className: "paper", innerHTML: FACES });
  sample.append(Object.assign(document.createElement("div"), { className: "caution", innerHTML: FACES }));
  sample.append(drawChart(JSON.parse(chart), 400));
  document.body.appendChild(sample).getBoundingClientRect();
  sample.remove();
}

/** @param {number} done */
export function paintProgress(done) {
  for (const bar of all("#report progress")) bar.setAttribute("value", String(done));
}

/** @param {string} region @param {string} html */
function morph(region, html) {
  if (painted[region] === html) return;
  painted[region] = html;
  const isTyping = document.activeElement?.matches("input:is([type=text], [type=range]), textarea");
  Idiomorph.morph(part(`#${region}`), html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: isTyping,
    callbacks: {
      // Whether a fold is open is the user's, and what is inside a chart is chart.js's.
      beforeAttributeUpdated: (name) => name !== "open",
      beforeNodeMorphed(old, next) {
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
