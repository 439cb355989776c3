// The gzipped parts of the app. Each has an element at the end of the page, written by tools/site.py: on the site it
// names a file, and in the single file it holds the bytes as base64.
import { fromBase64 } from "./base64.js";
import { Failure } from "./failure.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const STALL_MS = 30_000;
const SLICE = 1 << 20; // of base64 at a time, so that no task holds up the page

/**
 * Unzips while it downloads. Gzip ends in a checksum, so a damaged or cut-short asset fails here.
 * @param {string} name
 * @param {{zipped?: boolean}} options
 * @returns {Promise<Bytes>}
 */
export async function readAsset(name, { zipped = false } = {}) {
  try {
    // An element is whole once the parser has gone past it.
    const next = await parsed(`[data-asset="${name}"] + *`);
    const { dataset, text } = /** @type {HTMLScriptElement} */ (next.previousElementSibling);
    const { src } = dataset;
    if (!src) return await joined(decoded(text), zipped);
    return await joined(downloaded(src, "default"), zipped).catch(async (error) => {
      if (error.name === "AbortError") throw error;
      await evict(src); // a cache may hold what the host served in the middle of an upload
      return joined(downloaded(src, "reload"), zipped);
    });
  } catch (error) {
    throw new Failure("assets", `${name}: ${error}`);
  }
}

/** @param {AsyncGenerator<Bytes>} chunks @param {boolean} zipped */
async function joined(chunks, zipped) {
  const stream = streamOf(chunks);
  const whole = new Response(zipped ? stream : stream.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await whole.arrayBuffer());
}

/** @param {string} url */
async function evict(url) {
  for (const name of (await self.caches?.keys()) ?? []) await (await caches.open(name)).delete(url);
}

/** The assets' elements, once they are all there. Rejects in a half-saved copy. */
export async function assetElements() {
  await parsed("#assets-end");
  return /** @type {HTMLScriptElement[]} */ ([...document.querySelectorAll("[data-asset]")]);
}

/** @param {string} selector @returns {Promise<Element>} */
function parsed(selector) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    document.addEventListener("readystatechange", look);
    look();

    function look() {
      const element = document.querySelector(selector);
      if (!element && document.readyState === "loading") return;
      observer.disconnect();
      document.removeEventListener("readystatechange", look);
      if (element) resolve(element);
      else reject(new Failure("assets", "the page is cut short"));
    }
  });
}

/** @param {AsyncGenerator<Bytes>} chunks @returns {ReadableStream<Bytes>} */
function streamOf(chunks) {
  return new ReadableStream({
    async pull(output) {
      const { done, value } = await chunks.next();
      if (done) output.close();
      else output.enqueue(value);
    },
  });
}

/**
 * A slow download may take as long as it needs; a silent one is given up.
 * @param {string} url @param {RequestCache} cache
 */
async function* downloaded(url, cache) {
  const stop = new AbortController();
  /** @template T @param {Promise<T>} step */
  const watched = (step) => {
    const timer = setTimeout(() => stop.abort(), STALL_MS);
    return step.finally(() => clearTimeout(timer));
  };
  const response = await watched(fetch(url, { cache, signal: stop.signal }));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  for (let next; !(next = await watched(reader.read())).done; ) yield next.value;
}

/** @param {string} text */
async function* decoded(text) {
  for (let start = 0; start < text.length; start += SLICE) {
    yield fromBase64(text.slice(start, start + SLICE));
    await nextTask();
  }
}

/** Not setTimeout, which a tab in the background slows to once a second. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}
