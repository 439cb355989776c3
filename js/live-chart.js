// A chart in the page: it fits its place, and answers the pointer and the keyboard.
import { drawChart, placeOf } from "./chart.js";

/** @typedef {import("./chart.js").Shape & {frame: import("./chart.js").Box}} Mark */
/** @typedef {{mark: Mark, index: number}} Point */

const DRAWING_MS = 25;
const REACH = 40; // pixels within which pointing shows a point
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 10, PageDown: -10, End: Infinity, Home: -Infinity };

/** @type {ReturnType<typeof setTimeout> | undefined} */
let later;

/** Many new charts are drawn a few at a time, so that the page keeps answering.
 * @param {HTMLElement[]} places @param {string[]} charts As JSON. @param {() => void} afterEachFew */
export function showCharts(places, charts, afterEachFew) {
  clearTimeout(later);
  const start = performance.now();
  const waiting = places.filter((place) => {
    if (!place.firstElementChild && performance.now() - start > DRAWING_MS) return true;
    if (!place.firstElementChild) place.append(new LiveChart());
    /** @type {LiveChart} */ (place.firstElementChild).show(charts[Number(place.dataset.chart)]);
    return false;
  });
  afterEachFew();
  if (waiting.length) later = setTimeout(showCharts, 0, waiting, charts, afterEachFew);
}

class LiveChart extends HTMLElement {
  #json = "";
  #width = 0;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {SVGSVGElement | null} */
  #drawing = null;
  #scale = 1; // pixels to each of the layout's points
  /** @type {Point | null} */
  #cursor = null;
  #tip = Object.assign(document.createElement("div"), { className: "tip", role: "status" });
  #sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#draw()));

  constructor() {
    super();
    for (const kind of /** @type {const} */ (["pointerdown", "pointermove"])) this.addEventListener(kind, this.#point);
    for (const kind of ["pointerleave", "blur"]) this.addEventListener(kind, () => this.#moveTo(null));
    this.addEventListener("keydown", this.#step);
  }

  connectedCallback() {
    this.#sizes.observe(this);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  /** @param {string} json */
  show(json) {
    if (json === this.#json) return;
    this.#json = json;
    this.#draw(true);
  }

  #draw(isNew = false) {
    if (!isNew && this.clientWidth === this.#width) return;
    // Measuring forces a layout, which a drag cannot afford; the observer reports any change of size.
    if (!isNew || !this.#width) this.#width = this.clientWidth;
    if (!this.#width) return; // folded away: it is drawn when it gets a size
    /** @type {import("./chart.js").Drawing} */
    const chart = JSON.parse(this.#json);
    const misfit = (/** @type {{width: number}} */ { width }) => Math.abs(Math.log(width / this.#width));
    const layout = chart.layouts.reduce((best, each) => (misfit(each) < misfit(best) ? each : best));
    const drawing = drawChart(chart, layout);
    this.#scale = this.#width / layout.width;
    const label = this.parentElement?.ariaLabel ?? "";
    Object.assign(drawing, { role: "img", ariaLabel: label });
    if (this.#drawing) this.#drawing.replaceWith(drawing);
    else this.append(drawing, this.#tip);
    this.#drawing = drawing;
    this.#marks = layout.frames.flatMap((frame, panel) => chart.marks[panel].map((shape) => ({ ...shape, frame })));
    this.classList.toggle("draggable", Boolean(this.#dragged));
    if (this.#readable.length) Object.assign(this, { tabIndex: 0, role: "application", ariaLabel: label });
    this.#moveTo(null);
  }

  get #dragged() {
    return this.#marks.find((mark) => mark.control);
  }

  get #readable() {
    return this.#dragged ? [this.#dragged] : this.#marks.filter((mark) => mark.tips.length);
  }

  /** @param {Point} point */
  #pixels({ mark, index }) {
    return placeOf(mark, index, mark.frame).map((points) => points * this.#scale);
  }

  /** @param {number[]} target @param {number} reach @returns {Point | null} */
  #nearest([x, y], reach) {
    let found = null;
    for (const mark of this.#readable) {
      for (let index = 0; index < mark.x.length; index++) {
        const [across, down] = this.#pixels({ mark, index });
        const distance = Math.hypot(across - x, down - y);
        if (distance < reach) [found, reach] = [{ mark, index }, distance];
      }
    }
    return found;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    if (event.type === "pointerdown" && this.#dragged) this.setPointerCapture(event.pointerId);
    const isDragging = this.hasPointerCapture(event.pointerId) && Boolean(this.#dragged);
    const { left, top } = this.getBoundingClientRect();
    const point = this.#nearest([event.clientX - left, event.clientY - top], isDragging ? Infinity : REACH);
    if (isDragging && point) this.#pick(point);
    else this.#moveTo(point);
  }

  /** Arrow keys walk along the points, from the dot on a draggable line, and on from one line to the next. @param {KeyboardEvent} event */
  #step(event) {
    const step = STEPS[event.key];
    if (event.key === "Escape") this.#moveTo(null);
    if (!step) return;
    event.preventDefault();
    const dot = this.#dragged && this.#marks.findLast((mark) => mark.radius);
    const from = this.#cursor ?? (dot && this.#nearest(this.#pixels({ mark: dot, index: 0 }), Infinity));
    const points = this.#readable.flatMap((mark) => mark.x.map((_, index) => ({ mark, index })));
    const place = points.findIndex(({ mark, index }) => mark === from?.mark && index === from?.index);
    const next = points[Math.max(0, Math.min(place + step, points.length - 1))];
    if (this.#dragged) this.#pick(next);
    else this.#moveTo(next);
  }

  /** @param {Point} point */
  #pick(point) {
    const { mark, index } = point;
    this.#moveTo(null);
    this.#cursor = point;
    const detail = { name: mark.control, value: mark.values[index] };
    this.dispatchEvent(new CustomEvent("chart-pick", { bubbles: true, detail }));
  }

  /** @param {Point | null} point */
  #moveTo(point) {
    this.#cursor = point;
    const text = point?.mark.tips[point.index];
    this.#tip.replaceChildren(...(text ? [Object.assign(document.createElement("span"), { textContent: text })] : []));
    if (!point) return;
    const [x, y] = this.#pixels(point);
    Object.assign(this.#tip.style, { left: `${x}px`, top: `${y}px` });
    this.#tip.classList.toggle("flipped", x > this.#width * 0.6);
  }
}

customElements.define("live-chart", LiveChart);
