// Keeps one whole version of the site for use offline. It stores the files that the build lists and nothing else.
import site from "site-files";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `rocwise ${worker.registration.scope} `; // other copies may live on the same origin
const CACHE = PREFIX + site.version;
const PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (!address.startsWith(worker.registration.scope)) return;
  const path = address.slice(worker.registration.scope.length) || "index.html";
  if (path.startsWith("assets/")) event.respondWith(asset(event.request, path));
  else if (site.files.includes(path)) event.respondWith(newest(event.request, path));
});

// There is no skipWaiting: an open page may still need a pack of the old version, which the host no longer has.
async function store() {
  const cache = await caches.open(CACHE);
  await Promise.all(site.files.map(async (path) => cache.put(path, await whole(path))));
}

/** The browser checks an asset's hash, so a half-uploaded one is never stored. @param {string} path */
async function whole(path) {
  const integrity = site.integrity[path];
  const response = await fetch(path, { integrity, cache: integrity ? "default" : "no-cache" }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * An asset is named by its contents, so any version's cache will do. One that was evicted is stored again.
 * @param {Request} request @param {string} path
 */
async function asset(request, path) {
  const stored = await caches.match(request, { ignoreVary: true });
  if (stored || !site.integrity[path]) return stored ?? fetch(request);
  const response = await whole(path);
  await (await caches.open(CACHE)).put(path, response.clone());
  return response;
}

/** The host's copy, so that an update shows at once, or ours if the host fails. @param {Request} request @param {string} path */
async function newest(request, path) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  const stored = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  // A new Response, since a browser refuses to open one that the host once redirected (index.html to ./).
  return stored ? new Response(stored.body, stored) : fresh;
}

