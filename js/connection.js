// One worker, and the messages to and from it.
import { readAsset } from "./assets.js";
import { toBase64 } from "./base64.js";
import { Failure } from "./failure.js";

/** @typedef {import("./worker.js").Operations} Operations */

/**
 * From a data: URL, a worker inherits the page's Content-Security-Policy, has no origin and so no storage, and starts
 * from file:// too. One loaded from its own address would have no policy on a static host.
 */
export async function newWorker() {
  const script = await toBase64(await readAsset("worker"));
  sealed ??= sealedFrame();
  return new sealed.Worker(`data:text/javascript;base64,${script}`, { type: "module" });
}

/** @type {typeof globalThis | undefined} */
let sealed;

/** The site's policy must let the page fetch its own files. An empty frame adds one that allows no connection at all. */
function sealedFrame() {
  const frame = document.head.appendChild(document.createElement("iframe"));
  const inside = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
  const policy = { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'; worker-src data:" };
  inside.document.head.append(Object.assign(inside.document.createElement("meta"), policy));
  return inside;
}

export class Connection {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (failure: Failure) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #worker;
  /** @type {Failure | null} */
  #failure = null;

  /** @param {Worker} worker @param {() => void} onDeath */
  constructor(worker, onDeath) {
    this.#worker = worker;
    /** @param {string} cause */
    const die = (cause) => {
      if (this.#failure) return;
      this.close(new Failure("crashed", cause));
      onDeath();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      die(event.message ?? "the worker could not run");
    };
    worker.onmessage = ({ data: { id, value, failure } }) => {
      if (failure?.code === "crashed") die(failure.message);
      else if (failure) this.#waiting.get(id)?.reject(new Failure(failure.code, failure.message));
      else this.#waiting.get(id)?.resolve(value);
      this.#waiting.delete(id);
    };
  }

  /**
   * @template {keyof Operations} Name
   * @param {Name} operation
   * @param {Parameters<Operations[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Operations[Name]>>>}
   */
  send(operation, ...args) {
    // Assets are moved, not copied. A user's file is inside a list, and so stays with the page.
    const assets = args.flatMap((arg) => (arg instanceof Uint8Array ? [arg.buffer] : []));
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage({ id: ++this.#lastId, operation, args }, assets);
      this.#waiting.set(this.#lastId, { resolve, reject });
    });
  }

  /** Stops the worker, and fails all that waits on it or is sent later. @param {Failure} failure */
  close(failure) {
    this.#failure ??= failure;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(failure);
    this.#waiting.clear();
  }
}
