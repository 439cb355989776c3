// Sends the user's steps to Python one at a time, and paints what comes back.
import { language, setState, showFailure, showStatus } from "./chrome.js";
import { startEngine } from "./engine.js";
import { Failure } from "./failure.js";
import { paint, paintProgress, warmUpPainting } from "./screen.js";

/** @typedef {import("./screen.js").Screen} Screen */
/** @typedef {{name: string, value: unknown, item?: string, typed?: boolean, action?: number}} Edit */
/** @typedef {() => Promise<Screen | void>} Step */

const TYPING_PAUSE_MS = 350;

const engine = startEngine({ onStage: (stage) => showStatus(`stage_${stage}`), onRestart: () => run(restore) });
export const { call } = engine;

/** @type {(Step | Edit[])[]} */
const queue = [];
/** The files opened, by number: Python may need one again after a restart. @type {Map<number, File>} */
const files = new Map();
/** @type {{edit: Edit, timer: ReturnType<typeof setTimeout>} | null} */
let typing = null;
/** @type {Screen | null} */
let latest = null;
let [isUp, isPumping, mayPaintEarly, filesOpened] = [false, false, false, 0];
/** What the user is doing, which is one step to undo. Typing in a control, or dragging it, goes on until `endAction`. */
let action = { number: 0, control: "" };

export function endAction() {
  action.control = "";
}

/** @param {string} control One that is typed in or dragged; nothing for a single click. */
function actionOn(control) {
  if (!control || control !== action.control) action = { number: action.number + 1, control };
  return action.number;
}

export function hasUnsavedWork() {
  return Boolean(latest?.unsaved || typing);
}

export function start() {
  edit({ name: "@language", value: language });
  engine.ready.then(warmUp).catch(() => {}); // it only saves time, and `pump` reports a failed start
}

/** Has the browser compile what an analysis runs, for as long as the user has asked for nothing. */
async function warmUp() {
  await new Promise((resolve) => setTimeout(resolve));
  while (!queue.length && !filesOpened && !latest?.report) {
    const { value: chart } = await call("warm_up");
    if (chart !== null) return warmUpPainting(chart);
  }
}

/** @param {Step} step */
export function run(step) {
  endTyping();
  queue.push(step);
  pump();
}

/** Edits made while Python is busy go to it together. @param {Edit[]} edits */
export function edit(...edits) {
  endTyping();
  const number = edits[0]?.action ?? actionOn("");
  const numbered = edits.map((each) => ({ ...each, action: number }));
  const last = queue.at(-1);
  if (Array.isArray(last)) last.push(...numbered);
  else queue.push(numbered);
  mayPaintEarly = false;
  pump();
}

/** One of a stream of values, as in dragging: only the newest waits, and each answer is painted. @param {Edit} next */
export function follow(next) {
  const last = queue.at(-1);
  if (Array.isArray(last) && last.at(-1)?.name === next.name) last.pop();
  edit({ ...next, action: actionOn(next.name) });
  mayPaintEarly = true;
}

/** Sent once the user pauses, or does anything else. @param {Edit} next */
export function type(next) {
  if (typing?.edit.name === next.name) clearTimeout(typing.timer);
  else endTyping();
  typing = { edit: { ...next, action: actionOn(next.name) }, timer: setTimeout(endTyping, TYPING_PAUSE_MS) };
  showBusy();
}

export function endTyping() {
  if (!typing) return;
  const { edit: typed, timer } = typing;
  clearTimeout(timer);
  typing = null;
  edit(typed);
}

/** @param {File} file @param {"open" | "open_validation"} op */
export function open(file, op = "open") {
  const number = ++filesOpened;
  files.set(number, file);
  run(async () => {
    const fits = file.size <= (await call("limit")).value;
    const buffers = fits ? [await bytesOf(file)] : [];
    return ask(op, { name: file.name, size: file.size, number }, buffers);
  });
}

/** @param {string} op @param {object} args @param {Uint8Array[]} buffers @returns {Promise<Screen>} */
export async function ask(op, args = {}, buffers = []) {
  return (await call(op, args, buffers)).value;
}

/** @param {File} file */
async function bytesOf(file) {
  return new Uint8Array(await file.arrayBuffer());
}

/** @type {Step} */
async function restore() {
  if (!latest) return ask("edit", { edits: [{ name: "@language", value: language }] });
  const { restore_state } = latest;
  const kept = [restore_state.file, restore_state.validation_file].flatMap((number) => files.get(number ?? 0) ?? []);
  return ask("restore", { restore_state }, await Promise.all(kept.map(bytesOf)));
}

function showBusy() {
  if (!isUp) return;
  setState("busy");
  showStatus("busy");
}

async function pump() {
  showBusy();
  if (isPumping) return;
  isPumping = true;
  try {
    await engine.ready;
    isUp = true;
    while (queue.length || latest?.running) await (queue.length ? takeStep() : advanceJobs());
  } catch (error) {
    console.error(error);
    if (latest) latest.running = false;
    showFailure(error instanceof Failure ? error.code : error instanceof DOMException ? "file" : "engine");
    showStatus("");
    setState("error");
  }
  isPumping = false;
  if (queue.length && isUp) pump();
}

async function takeStep() {
  const step = /** @type {Step | Edit[]} */ (queue.shift());
  latest = (await (Array.isArray(step) ? ask("edit", { edits: step }) : step())) ?? latest;
  // An answer to an older step would put back controls that the user has changed since.
  if (!latest || (queue.length && !mayPaintEarly)) return;
  showFailure("");
  if (queue.length) return paintSoon(latest);
  paint(latest);
  if (typing) return;
  showStatus("");
  setState(latest.state);
}

/** In a drag the next step is sent first, so that Python works while the page paints. @param {Screen} screen */
function paintSoon(screen) {
  setTimeout(() => screen === latest && mayPaintEarly && paint(screen));
}

async function advanceJobs() {
  const { progress } = (await call("advance")).value;
  if (queue.length) return;
  if (progress === null) queue.push(() => ask("refresh"));
  else if (paintProgress(progress)) showStatus("");
  else showStatus("computing", progress);
}
