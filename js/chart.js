// Draws a figure that py/rocwise/document/layout has laid out. Its types are those of document/drawing.py.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/**
 * @typedef {{x: number[], y: number[], stroke: string, width: number, dashes: number[], fill: string, opacity: number,
 *   stride: number, radius: number, corners: [number, number][], tips: string[], control: string, values: string[]}} Shape
 */
/**
 * @typedef {{text: string, x: number, y: number, width: number, size: number, colour: string, anchor: "start" | "middle" | "end",
 *   is_bold: boolean, is_upright: boolean}} TextLine
 */
/** @typedef {{width: number, height: number, frames: Box[], shapes: Shape[], texts: TextLine[]}} Layout */
/** @typedef {{fonts: string[], em: number, marks: Shape[][], layouts: Layout[], pixels?: [number, number]}} Drawing */

const OVERHANG = 0.16; // ems past the frame, so that a line along an edge keeps its full width
const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
let clips = 0;

/** Everything is an attribute, so that the file looks the same outside the page.
 * @param {Drawing} drawing @param {Layout} layout */
export function drawChart({ fonts, em, marks, layouts }, layout = layouts[0]) {
  const family = [...fonts.map((font) => `'${font}'`), "sans-serif"].join(", ");
  const svg = /** @type {SVGSVGElement} */ (element("svg", { viewBox: `0 0 ${layout.width} ${layout.height}` }));
  assign(svg, { "font-family": family, direction: "ltr", "stroke-linejoin": "round", "text-rendering": "geometricPrecision" });
  layout.frames.forEach((frame, panel) => {
    const clip = clipTo(svg, frame, OVERHANG * em);
    for (const shape of marks[panel]) {
      const path = drawShape(shape, shape.x.map((_, index) => placeOf(shape, index, frame)), em);
      svg.append(shape.radius ? path : assign(path, { "clip-path": clip }));
    }
  });
  for (const shape of layout.shapes) svg.append(drawShape(shape, shape.x.map((x, index) => [x, shape.y[index]]), em));
  for (const line of layout.texts) svg.append(drawText(line, family));
  return svg;
}

/** Where a mark's point lies in the figure. @param {Shape} shape @param {number} index @param {Box} frame */
export function placeOf({ x, y }, index, { left, top, right, bottom }) {
  return [left + x[index] * (right - left), bottom - y[index] * (bottom - top)];
}

/** @param {Shape} shape @param {number[][]} points @param {number} em */
function drawShape(shape, points, em) {
  const pen = { fill: shape.fill || "none", stroke: shape.stroke || "none", "stroke-width": rounded(shape.width * em) };
  const group = element("g", pen);
  if (shape.opacity < 1) assign(group, { "fill-opacity": shape.opacity });
  if (shape.dashes.length) assign(group, { "stroke-dasharray": shape.dashes.map((length) => rounded(length * em)).join(" ") });
  if (shape.radius) group.append(...points.map((point) => drawSymbol(point, shape.corners, shape.radius * em)));
  else group.append(element("path", { d: pathThrough(points, shape.stride || points.length, Boolean(shape.fill)) }));
  return group;
}

/** @param {number[]} centre @param {[number, number][]} corners @param {number} radius */
function drawSymbol([x, y], corners, radius) {
  if (!corners.length) return element("circle", { cx: rounded(x), cy: rounded(y), r: rounded(radius) });
  const points = corners.map(([across, up]) => [x + across * radius, y - up * radius]);
  return element("path", { d: pathThrough(points, points.length, true) });
}

/** @param {number[][]} points @param {number} stride @param {boolean} isClosed */
function pathThrough(points, stride, isClosed) {
  const steps = points.map(([x, y], index) => {
    const isLast = (index + 1) % stride === 0;
    return `${index % stride ? "L" : "M"}${rounded(x)} ${rounded(y)}${isClosed && isLast ? "Z" : ""}`;
  });
  return steps.join("");
}

/** @param {TextLine} line @param {string} family */
function drawText({ text, x, y, width, size, colour, anchor, is_bold, is_upright }, family) {
  const drawn = element("text", { x: rounded(x), y: rounded(y), "font-size": rounded(size), fill: colour, "text-anchor": anchor });
  if (is_bold) assign(drawn, { "font-weight": "bold" });
  if (is_upright) assign(drawn, { transform: `rotate(-90 ${rounded(x)} ${rounded(y)})` });
  // Where a wider font stands in, the line is narrowed to the room that it was given.
  ruler.font = `${is_bold ? "bold " : ""}100px ${family}`;
  const isTooWide = (ruler.measureText(text).width * size) / 100 > width * 1.01;
  if (isTooWide) assign(drawn, { textLength: rounded(width), lengthAdjust: "spacingAndGlyphs" });
  drawn.textContent = text;
  return drawn;
}

/** @param {Element} svg @param {Box} frame @param {number} overhang */
function clipTo(svg, { left, top, right, bottom }, overhang) {
  const id = `clip-${++clips}`;
  const box = { x: left - overhang, y: top - overhang, width: right - left + 2 * overhang, height: bottom - top + 2 * overhang };
  svg.appendChild(element("clipPath", { id })).append(element("rect", box));
  return `url(#${id})`;
}

/** @param {number} length */
const rounded = (length) => Math.round(length * 100) / 100;

/** @param {string} tag @param {Record<string, string | number>} attributes */
function element(tag, attributes) {
  return assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/** @template {Element} T @param {T} target @param {Record<string, string | number>} attributes */
export function assign(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}
