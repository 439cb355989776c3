// The worker that runs Python and holds the user's data. It fetches nothing: the page hands it every asset.
import { ZSTDDecoder } from "zstddec";
import { fromBase64 } from "./base64.js";
import { Failure } from "./failure.js";
import { install, restorePython, startAfresh } from "./python.js";

/** @typedef {import("./python.js").Bytes} Bytes */
/** @typedef {{reply: string, buffer: Bytes | null}} Answer */

const NOWHERE = "memory:///";
const zstd = new ZSTDDecoder();

// The decoder fetches its own code from a data: URL, and Pyodide fetches two files that we give it by other means.
self.fetch = async (url) => new Response(fromBase64(String(url).split("base64,")[1] ?? ""));

/** @type {import("./python.js").Pyodide} */
let python;
/** @type {(request: string, buffers: unknown) => import("pyodide/ffi").PySequence} */
let handle;
/** One copy into Python's memory, where `toPy` and then `bytes` would make two. @type {(buffer: Uint8Array) => object} */
let toBytes;

/** @param {Bytes} asset */
const unzip = (asset) => /** @type {Bytes} */ (zstd.decode(asset));

const operations = {
  /** @param {boolean} fromSnapshot @param {Bytes} interpreter @param {Bytes[]} packs */
  async start(fromSnapshot, interpreter, ...packs) {
    await zstd.init();
    const compiling = WebAssembly.compile(unzip(interpreter)); // on other threads, meanwhile
    const unzipped = packs.map(unzip);
    const compiled = await compiling.catch((error) => {
      throw new Failure("browser", error);
    });
    python = await new Promise((resolve, reject) => {
      // Pyodide never settles if its interpreter cannot be instantiated.
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(compiled, imports);
        instance.catch(reject);
        return { module: compiled, instance: await instance };
      };
      const start = fromSnapshot ? restorePython : startAfresh;
      start(unzipped, { indexURL: NOWHERE, stdLibURL: NOWHERE }).then(resolve, reject);
    });
  },

  /** @param {Bytes} pack */
  install(pack) {
    install(python, unzip(pack));
  },

  connect() {
    handle = python.pyimport("rocwise.page.bridge").handle;
    toBytes = python.pyimport("operator").methodcaller("to_bytes");
  },

  /** @param {string} request @param {Uint8Array[]} buffers @returns {Answer} */
  call(request, buffers) {
    /** Python objects that JavaScript holds are freed only by hand. @type {{destroy: () => void}[]} */
    const held = [];
    /** @param {any} object */
    const hold = (object) => (held.push(object), object);
    try {
      const list = hold(python.toPy(buffers.map((buffer) => hold(toBytes(buffer)))));
      const answer = hold(handle(request, list));
      const buffer = answer[1];
      return { reply: answer[0], buffer: buffer === undefined ? null : hold(buffer).toJs() };
    } finally {
      for (const object of held) object.destroy();
    }
  },
};

/** @typedef {typeof operations} Operations */

/** @param {MessageEvent<{id: number, operation: keyof Operations, args: any[]}>} event */
self.onmessage = async ({ data: { id, operation, args } }) => {
  try {
    self.postMessage({ id, value: await Reflect.apply(operations[operation], null, args) });
  } catch (error) {
    // Anything but a Python exception means that the interpreter can no longer be trusted.
    const survived = error instanceof Error && error.name === "PythonError";
    const { code, message } = Failure.from(error, survived ? "engine" : "crashed");
    self.postMessage({ id, failure: { code, message } });
  }
};
