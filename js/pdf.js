// A figure as a vector PDF with its font embedded. This script is bundled apart, and loaded by picture.js.
import bidiFactory from "bidi-js";
import { jsPDF } from "jspdf";
import { svg2pdf } from "svg2pdf.js";

const bidi = bidiFactory();
const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e]/g;

/**
 * @param {SVGSVGElement} svg @param {import("./chart.js").Layout} layout
 * @param {string} font @param {Record<string, Uint8Array>} files The font's, by weight.
 * @returns {Promise<Uint8Array>} Rejects with `lacking` if the font has no glyph for some letters.
 */
export async function pdfOf(svg, { width, height, texts }, font, files) {
  const orientation = width > height ? "landscape" : "portrait";
  const pdf = new jsPDF({ unit: "pt", format: [width, height], orientation, compress: true, putOnlyUsedFonts: true });
  for (const [weight, file] of Object.entries(files)) {
    pdf.addFileToVFS(weight, Array.from(file, (byte) => String.fromCharCode(byte)).join(""));
    pdf.addFont(weight, font, weight);
  }
  const lines = texts.map((line) => inVisualOrder(line.text));
  const { metadata } = pdf.setFont(font, "normal").getFont();
  const lacking = [...new Set(lines.join(""))].filter((letter) => !metadata.characterToGlyph(letter.codePointAt(0)));
  if (lacking.length) throw Object.assign(new Error("The font lacks some letters"), { lacking: lacking.join(" ") });

  svg.setAttribute("font-family", font);
  svg.querySelectorAll("text").forEach((text, index) => {
    // Set from its left end, as the converter would measure it in one of the browser's fonts.
    const { x, size, anchor, is_bold } = texts[index];
    const length = pdf.setFont(font, is_bold ? "bold" : "normal").getStringUnitWidth(lines[index]) * size;
    text.setAttribute("x", String(x - length * { start: 0, middle: 0.5, end: 1 }[anchor]));
    for (const name of ["text-anchor", "textLength"]) text.removeAttribute(name);
    text.textContent = lines[index];
  });
  // jsPDF would put Hebrew in order once more.
  const write = pdf.text.bind(pdf);
  pdf.text = (text, x, y, options) => write(text, x, y, { ...options, isInputVisual: true, isOutputVisual: true, isInputRtl: false, isOutputRtl: false });
  await svg2pdf(svg, pdf, { width, height });
  return new Uint8Array(pdf.output("arraybuffer"));
}

/** A PDF sets letters from left to right as they come. @param {string} text */
function inVisualOrder(text) {
  return bidi.getReorderedString(text, bidi.getEmbeddingLevels(text, "ltr")).replace(DIRECTION_MARKS, "");
}

Reflect.set(self, "rocwisePdf", { pdfOf });
