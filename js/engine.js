// The page's way to Python: start it, call it, and start it again if it dies.
import packs from "python-packs";
import { assetElements, readAsset } from "./assets.js";
import { Connection, newWorker } from "./connection.js";
import { Failure } from "./failure.js";
import { cacheSite } from "./offline.js";

export { offlineCopy } from "./offline.js";

/** @typedef {"download" | "python" | "engine"} Stage */
/** @typedef {{value: any, buffer: Uint8Array<ArrayBuffer> | null}} Result */
/** @typedef {{connection: Connection, installed: Set<string>}} Session */
/**
 * @typedef {object} Engine Every rejection is a Failure, whose `code` says what went wrong.
 * @property {Promise<void>} ready
 * @property {(op: string, args?: object, buffers?: Uint8Array[]) => Promise<Result>} call Runs in the order called.
 */

const START_ASSETS = ["python", "library", "engine"];
const START_LIMIT_MS = 120_000;
const MOST_RESTARTS = 3; // or a file that always kills the worker would be reloaded for ever

/**
 * @param {{onStage?: (stage: Stage) => void, onRestart?: () => void}} listeners `onRestart` is called when a new,
 *   empty worker has replaced a dead one.
 * @returns {Engine}
 */
export function startEngine({ onStage = () => {}, onRestart = () => {} } = {}) {
  let restarts = 0;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let session = startSession(onStage, restart);
  session.then(cacheSite).catch(() => {}); // the page works without its cache, and `ready` reports a failed start

  function restart() {
    if (++restarts > MOST_RESTARTS) return;
    session = startSession(() => {}, restart);
    session.catch(() => {}); // reported by the next call
    setTimeout(onRestart); // after the calls that died have been told
  }

  return {
    ready: session.then(() => {}),
    call(op, args = {}, buffers = []) {
      const request = JSON.stringify({ op, args });
      const current = session;
      const result = queue.then(async () => ask(await current, request, buffers));
      queue = result.catch(() => {});
      return result;
    },
  };
}

/** @param {(stage: Stage) => void} onStage @param {() => void} onDeath @returns {Promise<Session>} */
async function startSession(onStage, onDeath) {
  try {
    return await startWorker(true, onStage, onDeath);
  } catch (error) {
    // A later browser may not take the memory snapshot, and a saved offline copy must outlive it.
    if (error instanceof Failure && error.code === "start") return startWorker(false, onStage, onDeath);
    throw error;
  }
}

/**
 * @param {boolean} fromSnapshot @param {(stage: Stage) => void} onStage @param {() => void} onDeath
 * @returns {Promise<Session>}
 */
async function startWorker(fromSnapshot, onStage, onDeath) {
  await null; // so that startEngine has returned before its caller hears anything
  if (!("WebAssembly" in self && "DecompressionStream" in self && "Tag" in WebAssembly)) {
    throw new Failure("browser", "WebAssembly with exceptions, or DecompressionStream, is missing");
  }
  onStage("download");
  let running = false;
  const connecting = newWorker().then((worker) => new Connection(worker, () => running && onDeath()));
  let timer;
  try {
    const connection = await connecting; // first, so that the worker gets going during the long download
    const names = fromSnapshot ? START_ASSETS : [...START_ASSETS, "modules"];
    const [interpreter, ...startPacks] = await Promise.all(names.map((name) => readAsset(name)));
    // The limit runs from the end of the download, which has a watch of its own.
    timer = setTimeout(() => connection.close(new Failure("start", "Python did not start in time")), START_LIMIT_MS);
    onStage("python");
    await Promise.all([connection.send("start", fromSnapshot, interpreter, ...startPacks), assetElements()]);
    onStage("engine");
    await connection.send("connect");
    running = true;
    return { connection, installed: new Set() };
  } catch (error) {
    const known = error instanceof Failure && (error.code === "assets" || error.code === "browser");
    const failure = known ? error : new Failure("start", error);
    connecting.then((connection) => connection.close(failure)).catch(() => {});
    throw failure;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Session} session @param {string} request @param {Uint8Array[]} buffers @returns {Promise<Result>} */
async function ask(session, request, buffers) {
  const { connection, installed } = session;
  const { reply, buffer } = await connection.send("call", request, buffers);
  const { value, error, needs } = JSON.parse(reply);
  if (error) throw new Failure("engine", error.message);
  if (!needs) return { value, buffer };

  const [pack] = needs.split(".");
  if (!packs.includes(pack) || installed.has(pack)) throw new Failure("engine", `The page has no module named ${needs}`);
  await connection.send("install", await readAsset(pack));
  installed.add(pack);
  return ask(session, request, buffers);
}
