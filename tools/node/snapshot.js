// Starts Python from the pack on standard input and imports the engine. Writes a line of JSON, {modules, layout}, and
// then the memory, which `restorePython` in js/python.js reads.
import crypto from "node:crypto";
import { buffer } from "node:stream/consumers";
import { layout } from "../../js/linking.js";
import { startPython, staticMemory, toggleDifference, unpack } from "../../js/python.js";
import { where } from "./under-node.js";

const IMPORTS = ["numpy.ma", "rocwise.page.bridge"]; // np.unique and np.median import the first when called

const files = unpack(new Uint8Array(await buffer(process.stdin)));

// Nothing of this machine or moment may get into the memory, or no two builds would be the same.
process.env.TZ = "UTC";
Object.defineProperty(process, "platform", { value: "linux" });
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "rocwise", hardwareConcurrency: 1 } });
Date.now = performance.now = () => 0;
crypto.randomFillSync = (view) => view;

/** @type {any} */
let emscripten;
/** @type {Int32Array} */
let before = new Int32Array();
let linked = { layout: "", functions: 0 };
const python = await startPython(files, { ...where, _makeSnapshot: true, stdout: console.error }, (module) => {
  emscripten = module;
  // Node 22 has a quicker way to call C functions than Node 20, which leaves other traces. Each browser keeps its own.
  module.HEAP32[(module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4] = 0;
  before = staticMemory(module).slice();
  linked = { layout: layout(module), functions: module.wasmTable.length };
});
for (const name of IMPORTS) python.pyimport(name).destroy();
const modules = [...python.pyimport("sys").modules];
python.pyimport("sys").path_importer_cache.clear();
python.pyimport("gc").collect();
python.pyimport("gc").freeze(); // what is imported stays, so the collector need not walk it during every change

for (let slot = linked.functions; slot < emscripten.wasmTable.length; slot++) {
  if (emscripten.wasmTable.get(slot)) throw new Error("An import made a callback, which a snapshot cannot hold.");
}
// The stack is empty, but for what calls have left in it.
emscripten.HEAPU8.fill(0, emscripten._emscripten_stack_get_end(), emscripten._emscripten_stack_get_base());
const whole = /** @type {import("../../js/python.js").Bytes} */ (python.makeMemorySnapshot());
const snapshot = whole.subarray(0, whole.length - emscripten.HEAPU8.length + emscripten._sbrk(0));
toggleDifference(snapshot, before);
process.stdout.write(`${JSON.stringify({ modules, layout: linked.layout })}\n`);
process.stdout.write(snapshot);
