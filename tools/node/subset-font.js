// Cuts a TrueType font, from standard input to standard output, down to the letters that a figure is likely to hold.
import { buffer } from "node:stream/consumers";
import subsetFont from "subset-font";

const RANGES = [
  [0x20, 0x24f], // Latin
  [0x2b0, 0x36f], // modifiers and accents
  [0x370, 0x4ff], // Greek and Cyrillic
  [0x590, 0x5ff], // Hebrew
  [0x1e00, 0x1eff], // Vietnamese
  [0x2010, 0x22ff], // punctuation, superscripts, currencies, arrows and mathematics
];
const letters = RANGES.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => String.fromCodePoint(first + step)));

// The PDF writer neither hints, kerns nor joins letters.
const options = { targetFormat: "sfnt", noLayoutClosure: true, noHinting: true, dropTables: ["GPOS", "GSUB", "GDEF"] };

process.stdout.write(await subsetFont(await buffer(process.stdin), letters.join(""), options));
