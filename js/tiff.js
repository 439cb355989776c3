// A baseline TIFF with LZW compression, as journals ask for (TIFF 6.0, sections 2, 6 and 13).
import { nextTask } from "./assets.js";

const ROWS_PER_STRIP = 256; // a strip at a time is painted, so 1,200 dpi needs little memory
const [CLEAR, END, FIRST_CODE, TABLE_FULL] = [256, 257, 258, 4094];
const [SHORT, LONG, RATIONAL] = [3, 4, 5];
const HEADER_BYTES = 8;

/**
 * @param {(top: number, rows: number) => Uint8ClampedArray} pixelsOf Gives a strip as RGBA.
 * @param {number} width @param {number} height @param {number} dpi @param {boolean} isGrey
 */
export async function tiffOf(pixelsOf, width, height, dpi, isGrey) {
  const channels = isGrey ? 1 : 3;
  const [strips, offsets] = [/** @type {Uint8Array<ArrayBuffer>[]} */ ([]), /** @type {number[]} */ ([])];
  let end = HEADER_BYTES;
  for (let top = 0; top < height; top += ROWS_PER_STRIP) {
    const strip = compressed(pixelsOf(top, Math.min(ROWS_PER_STRIP, height - top)), channels);
    strips.push(strip);
    offsets.push(end);
    end += strip.length;
    await nextTask(); // the page keeps answering
  }
  const padding = new Uint8Array(end % 2);
  /** @type {[tag: number, type: number, values: number[]][]} */
  const fields = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, Array(channels).fill(8)], // bits per sample
    [259, SHORT, [5]], // LZW
    [262, SHORT, [isGrey ? 1 : 2]], // black is zero, or RGB
    [273, LONG, offsets],
    [277, SHORT, [channels]],
    [278, LONG, [ROWS_PER_STRIP]],
    [279, LONG, strips.map((strip) => strip.length)],
    [282, RATIONAL, [dpi, 1]],
    [283, RATIONAL, [dpi, 1]],
    [296, SHORT, [2]], // the resolution is per inch
  ];
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  header.setUint32(0, 0x4d4d002a); // "MM" for big-endian, and 42
  header.setUint32(4, end + padding.length);
  return new Uint8Array(await new Blob([header, ...strips, padding, directory(fields, end + padding.length)]).arrayBuffer());
}

/** The fields, followed by those values that are too long to stand in them.
 * @param {[number, number, number[]][]} fields @param {number} start Its place in the file. */
function directory(fields, start) {
  let extra = 2 + 12 * fields.length + 4;
  const view = new DataView(new ArrayBuffer(extra + 4 * fields.flatMap(([, , values]) => values).length));
  view.setUint16(0, fields.length);
  fields.forEach(([tag, type, values], index) => {
    const [entry, size] = [2 + 12 * index, type === SHORT ? 2 : 4];
    view.setUint16(entry, tag);
    view.setUint16(entry + 2, type);
    view.setUint32(entry + 4, type === RATIONAL ? values.length / 2 : values.length);
    let place = entry + 8;
    if (size * values.length > 4) {
      view.setUint32(place, start + extra);
      [place, extra] = [extra, extra + size * values.length];
    }
    values.forEach((value, each) => (size === 2 ? view.setUint16(place + 2 * each, value) : view.setUint32(place + 4 * each, value)));
  });
  return view;
}

/** @param {Uint8ClampedArray} rgba @param {number} channels How many of each pixel's are kept. */
function compressed(rgba, channels) {
  const output = new Uint8Array(Math.ceil((rgba.length / 4) * channels * 1.6) + 8); // no code is longer than 12 bits
  const table = new Uint16Array(4096 * 256); // the code for a known string followed by one more byte
  const added = new Uint32Array(4096); // where each code stands in the table, to clear it quickly
  let [length, pending, pendingBits, bits, next, known] = [0, 0, 0, 9, FIRST_CODE, -1];

  /** @param {number} code */
  function write(code) {
    pending = (pending << bits) | code;
    for (pendingBits += bits; pendingBits >= 8; ) output[length++] = pending >>> (pendingBits -= 8);
  }

  function takeCode() {
    if (++next === TABLE_FULL) {
      write(CLEAR);
      for (const place of added) table[place] = 0;
      [bits, next] = [9, FIRST_CODE];
    } else if (next === 1 << bits) bits++;
  }

  write(CLEAR);
  for (let pixel = 0; pixel < rgba.length; pixel += 4) {
    for (let channel = 0; channel < channels; channel++) {
      const byte = rgba[pixel + channel];
      const place = (known << 8) | byte;
      if (known < 0) known = byte;
      else if (table[place]) known = table[place];
      else {
        write(known);
        table[place] = next;
        added[next] = place;
        takeCode();
        known = byte;
      }
    }
  }
  write(known);
  takeCode();
  write(END);
  if (pendingBits) output[length++] = pending << (8 - pendingBits);
  return output.slice(0, length);
}
