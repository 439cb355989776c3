// Pyodide, started from our own packs (tools/packs.py). The worker, the build and the tests under Node all use this.
//
// The page does not start Python and import rocwise: the build did (tools/node/snapshot.js), and the page restores
// the memory that was left.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { Failure } from "./failure.js";
import { layout, link, withOneObjectPerFunction } from "./linking.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, Bytes>} Files */
/** @typedef {{indexURL: string, stdLibURL: string}} Where The interpreter's folder, and an empty file. */

const LIBRARY = "/lib/python3.14";

/**
 * @param {Files} files
 * @param {Where & import("pyodide").PyodideConfig} options
 * @param {(emscripten: any) => void} beforePython Called when all is linked, and nothing has run.
 * @returns {Promise<Pyodide>}
 */
export function startPython(files, options, beforePython = () => {}) {
  /** @type {any} */
  let emscripten;

  // Stack switching is of no use to us, and would set up Python differently where it exists.
  Reflect.deleteProperty(WebAssembly, "Suspending");

  /** @param {any} settings Becomes the Emscripten module. */
  function create(settings) {
    const { instantiateWasm } = (emscripten = settings);
    /** @param {object} imports @param {(instance: WebAssembly.Instance, module: unknown) => void} done */
    settings.instantiateWasm = (imports, done) =>
      instantiateWasm(imports, (/** @type {WebAssembly.Instance} */ { exports }, /** @type {unknown} */ module) =>
        done({ exports: withOneObjectPerFunction(exports) }, module),
      );
    return createPyodideModule(settings);
  }

  async function prepare() {
    const compiled = [...files].filter(([name]) => name.endsWith(".so"));
    await link(emscripten, LIBRARY, compiled);
    // Their files stay empty, or Python would read them into its memory as well.
    for (const [name] of compiled) files.set(name, new Uint8Array());
    write(emscripten.FS, files);
    beforePython(emscripten);
  }

  return new Promise((resolve, reject) => {
    loadPyodide({
      ...options,
      createPyodideModule: create,
      fsInit: () => prepare().catch((error) => new Promise(() => reject(error))), // Pyodide would carry on regardless
      // Without the columns that a traceback would underline, the memory is a tenth smaller.
      env: { PYTHONPATH: LIBRARY, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", LANG: "C.UTF-8" },
      _sysExecutable: "python",
      lockFileContents: /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} }),
      jsglobals: Object.create(null), // Python gets no handle on the browser
    }).then(resolve, reject);
  });
}

/** Python with rocwise.page.bridge already imported. @param {Bytes[]} packs @param {Where} where */
export async function restorePython(packs, where) {
  const files = unpack(...packs);
  const snapshot = /** @type {Bytes} */ (files.get("memory"));
  const python = await startPython(files, { ...where, _loadSnapshot: snapshot }, (emscripten) => {
    // Better not to start than to call the wrong function.
    if (layout(emscripten) !== new TextDecoder().decode(files.get("memory-layout"))) {
      throw new Failure("snapshot", "this browser links WebAssembly in a way that the snapshot does not fit");
    }
    toggleDifference(snapshot, staticMemory(emscripten));
    if (emscripten.HEAPU8.length < snapshot.length) emscripten.growMemory(snapshot.length);
  });
  python.pyimport("random").seed(); // or every visit would draw the build's numbers
  return python;
}

/** The ordinary way, which takes a few seconds more. @param {Bytes[]} packs @param {Where} where */
export function startAfresh(packs, where) {
  const files = unpack(...packs);
  files.delete("memory");
  return startPython(files, where);
}

/** The constants and globals of the interpreter and the linked modules. @param {any} emscripten @returns {Int32Array} */
export function staticMemory(emscripten) {
  return emscripten.HEAP32.subarray(0, emscripten._sbrk(0) / 4);
}

/**
 * Turns a snapshot into its difference from the memory before Python ran, or back. The difference is a quarter
 * smaller, and leaves alone what each browser has set up for itself.
 * @param {Bytes} snapshot @param {Int32Array} before
 */
export function toggleDifference(snapshot, before) {
  const [, headerSize] = new Uint32Array(snapshot.buffer, snapshot.byteOffset, 2);
  const words = new Int32Array(snapshot.buffer, snapshot.byteOffset + headerSize, before.length);
  for (let i = 0; i < before.length; i++) words[i] ^= before[i];
}

/** @param {Pyodide} python @param {Bytes} pack */
export function install(python, pack) {
  write(python.FS, unpack(pack));
  python.pyimport("sys").path_importer_cache.clear(); // importlib.invalidate_caches() would import much of the library
}

/** The format is in tools/archive.py. @param {Bytes[]} packs @returns {Files} */
export function unpack(...packs) {
  const files = new Map();
  for (const pack of packs) {
    let start = pack.indexOf("\n".charCodeAt(0)) + 1;
    for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
      files.set(name, pack.subarray(start, (start += size)));
    }
  }
  return files;
}

/** @param {any} fileSystem @param {Files} files */
function write(fileSystem, files) {
  const folders = new Set();
  for (const [name, data] of files) {
    const path = `${LIBRARY}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(parent)) fileSystem.mkdirTree(parent);
    folders.add(parent);
    fileSystem.writeFile(path, data, { canOwn: true });
  }
}
