// A figure as a file. The SVG comes first, and the other formats are made from it.
import { readAsset } from "./assets.js";
import { assign, drawChart } from "./chart.js";
import { tiffOf } from "./tiff.js";

/** @typedef {import("./chart.js").Drawing} Drawing */

const MM_PER_POINT = 25.4 / 72;
/** @type {Promise<typeof import("./pdf.js")> | undefined} */
let pdfWriter;

/** @param {string} json @param {{kind: string, dpi: number, greyscale: boolean}} format @returns {Promise<Uint8Array>} */
export async function pictureOf(json, { kind, dpi, greyscale }) {
  /** @type {Drawing} */
  const drawing = JSON.parse(json);
  const [svg, { width, height }] = [drawChart(drawing), drawing.layouts[0]];
  if (kind === "pdf") return pdfOf(svg, drawing);
  if (!drawing.pixels) {
    const [across, down] = [width, height].map((points) => `${Number((points * MM_PER_POINT).toFixed(2))}mm`);
    return new TextEncoder().encode(serialised(assign(svg, { width: across, height: down })));
  }
  const [across, down] = drawing.pixels;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(serialised(assign(svg, { width: across, height: down })))}`;
  await image.decode();
  if (kind === "tiff") {
    return tiffOf((top, rows) => painted(image, top, rows).getImageData(0, 0, across, rows).data, across, down, dpi, greyscale);
  }
  return new Uint8Array(await (await painted(image, 0, down).canvas.convertToBlob()).arrayBuffer());
}

/** @param {Element} svg */
const serialised = (svg) => new XMLSerializer().serializeToString(svg);

/** A band of the image, on white. @param {HTMLImageElement} image @param {number} top @param {number} rows */
function painted(image, top, rows) {
  const canvas = new OffscreenCanvas(image.width, rows);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, rows);
  context.drawImage(image, 0, -top);
  return context;
}

/** The writer and the fonts are fetched when they are first wanted. @param {SVGSVGElement} svg @param {Drawing} drawing */
async function pdfOf(svg, { fonts, layouts: [layout] }) {
  const font = /** @type {string} */ (fonts.at(-1));
  const weights = layout.texts.some((line) => line.is_bold) ? ["normal", "bold"] : ["normal"];
  const files = await Promise.all(weights.map(async (weight) => [weight, await readAsset(`${font}-${weight}`)]));
  const writer = await (pdfWriter ??= loadPdfWriter());
  return writer.pdfOf(svg, layout, font, Object.fromEntries(files));
}

/** The page's policy admits this one further script by its hash. */
async function loadPdfWriter() {
  try {
    const text = new TextDecoder().decode(await readAsset("pdf"));
    document.head.appendChild(Object.assign(document.createElement("script"), { text })).remove();
    return Reflect.get(self, "rocwisePdf");
  } catch (error) {
    pdfWriter = undefined; // so that the next download tries again
    throw error;
  }
}
