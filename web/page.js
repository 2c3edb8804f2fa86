// The page around the picture. A worker imports this too, so nothing here touches the document
// until it is called.
import { listenForFiles } from "./storage.js";

/** The address is changed at most this often. Safari allows 100 changes in 30 s. */
const ADDRESS_INTERVAL_MS = 1000;
/** A change of address can cancel a navigation, so there is none for this long after one begins. */
const NAVIGATION_MS = 15_000;
/** A download's bytes are kept for this long, for the browser to fetch. */
const DOWNLOAD_LIFETIME_MS = 60_000;
const REQUIRED_EXTENSIONS = ["EXT_color_buffer_float"];
const CONTEXT_ATTRIBUTES = {
  alpha: false,
  antialias: false,
  depth: true,
  powerPreference: "high-performance",
};

/**
 * It is "building" whenever the page waits for a frame to show, as it also does after losing its
 * graphics context.
 * @type {"building" | "running" | "leaving" | "failed"}
 */
let state = "building";
/** What `window.isolario` will be, once there is a picture. @type {object | undefined} */
let publicApi;
/** The link that the address is about to get. @type {string | undefined} */
let pendingLink;
let addressFrozenUntilMs = 0;
/** Chrome refuses to lock the pointer for a second after Escape, and then allows it again. */
let wasPointerLockRefused = false;

/** @returns {HTMLCanvasElement} */
export const canvas = () => document.querySelector("canvas");

/** @returns {string} what follows the `#` in the address */
export const link = () => location.hash.slice(1);

/** @returns {boolean} whether the address asks for a report of each frame, as tests do */
export const reports = () => new URLSearchParams(location.search).has("report");

/**
 * Sends a line of the program's standard output to any listener, as an event.
 * @param {string} line
 */
export function print(line) {
  self.dispatchEvent(new CustomEvent("isolario-report", { detail: line }));
}

/**
 * @param {string} query a media query
 * @returns {boolean} whether it matches
 */
export const prefers = (query) => matchMedia(query).matches;

/** @returns {string | undefined} what the user types into a dialog, unless they cancel it */
export const prompt = () => window.prompt("Type here") ?? undefined;

/**
 * Gives the canvas's WebGL2 context, or in a worker that of an offscreen canvas.
 * @returns {WebGL2RenderingContext | undefined} undefined if the browser lacks what is needed
 */
export function webgl() {
  const surface = self.document ? canvas() : new OffscreenCanvas(1, 1);
  const context = surface.getContext("webgl2", CONTEXT_ATTRIBUTES);
  if (!context) return undefined;
  if (!REQUIRED_EXTENSIONS.every((name) => context.getExtension(name))) return undefined;
  // Metal and Direct3D take a flat value from a triangle's first vertex and WebGL from its last, so
  // unless it is told that either will do, a browser reorders every mesh's indices.
  const provoking = context.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  return context;
}

/**
 * Covers the picture with a message.
 * @param {string} message
 * @param {number} [fraction] shows a progress bar; NaN if the progress is not known
 */
export function showMessage(message, fraction) {
  const progressBar = document.querySelector("progress");
  const messageElement = document.querySelector("#message");
  document.querySelector("#curtain").hidden = false;
  if (messageElement.textContent !== message) messageElement.textContent = message;
  progressBar.hidden = fraction === undefined;
  if (fraction >= 0) progressBar.value = fraction;
}

/**
 * Tells the user that the program has stopped for good. Only the first cause is shown.
 * @param {string} cause
 */
export function fail(cause) {
  if (state !== "failed") {
    const advice = "Reload the page to start again from the same place.";
    showMessage(`Isolario has stopped: ${cause}. ${advice}`);
  }
  state = "failed";
  document.exitPointerLock?.();
}

/** Reports memory that runs out, which stops the program with no word of its own. */
function listenForOutOfMemory() {
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) fail("it ran out of memory");
  });
}

/** Reloads the page when the user changes its link, and leaves the address alone meanwhile. */
function listenForNavigation() {
  // The program changes the address without this event, so it is the user's doing.
  addEventListener("hashchange", () => {
    state = "leaving";
    location.reload();
    // The user may choose to stay, when asked about changes that are not saved.
    setTimeout(() => {
      if (state === "leaving") state = "running";
    }, NAVIGATION_MS);
  });
  addEventListener("beforeunload", () => {
    addressFrozenUntilMs = performance.now() + NAVIGATION_MS;
  });
}

/**
 * Has the city built a slice at a time, behind a progress bar.
 * @param {() => number | undefined} buildSlice works for a moment, and gives the fraction that is
 *   done, or undefined once all is
 */
export function build(buildSlice) {
  listenForOutOfMemory();
  listenForNavigation();
  const onFrame = () => {
    const fraction = buildSlice();
    const isDone = fraction === undefined;
    if (state === "building") {
      showMessage(isDone ? "Lighting the streets" : "Building the city", fraction ?? 1);
    }
    if (!isDone) requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

/**
 * Tells the program of something that has happened outside the canvas. Only some events have a
 * text.
 * @typedef {(name: string, text: string) => void} SendEvent
 */

/** @param {SendEvent} sendEvent */
function listenForContextLoss(sendEvent) {
  canvas().addEventListener("webglcontextlost", (event) => {
    // Without this the browser would never give it back.
    event.preventDefault();
    showMessage(
      "The browser has taken the graphics card away. The city waits until it is given back.",
    );
    if (state === "running") state = "building";
    sendEvent("context lost", "");
  });
  canvas().addEventListener("webglcontextrestored", () => {
    if (state === "failed") location.reload();
    else sendEvent("context restored", "");
  });
}

/** @param {SendEvent} sendEvent */
function listenForPointerLock(sendEvent) {
  document.addEventListener("pointerlockchange", () => {
    wasPointerLockRefused = false;
    sendEvent(document.pointerLockElement ? "pointer taken" : "pointer freed", "");
  });
  document.addEventListener("pointerlockerror", () => {
    wasPointerLockRefused = true;
    sendEvent("pointer refused", "");
  });
}

/**
 * Connects the page to the explorer, once that is about to start.
 * @param {(seconds?: string, script?: string) => string} answerQuery gives the JSON of `info`, or of
 *   `simulate` for   so many seconds
 * @param {SendEvent} sendEvent
 */
export function ready(answerQuery, sendEvent) {
  publicApi = Object.freeze({
    info: () => JSON.parse(answerQuery()),
    simulate: (seconds, script) => JSON.parse(answerQuery(String(seconds), script)),
  });
  listenForContextLoss(sendEvent);
  listenForPointerLock(sendEvent);
  document.addEventListener("paste", ({ clipboardData }) => {
    sendEvent("paste", clipboardData.getData("text"));
  });
  // The canvas prevents a press's default, which in a frame on another page is what would bring it
  // the keyboard.
  canvas().addEventListener("pointerdown", () => window.focus());
  listenForFiles((name) => sendEvent("file", name));
}

/** Uncovers the picture. The first time, it also publishes `window.isolario`. */
function showPicture() {
  state = "running";
  document.querySelector("#curtain").hidden = true;
  if (!window.isolario) {
    window.isolario = publicApi;
    dispatchEvent(new Event("isolario-ready"));
  }
}

/** Puts the pending link in the address, unless the page may be about to be left. */
function writePendingLink() {
  const mayChangeAddress = state === "running" && performance.now() > addressFrozenUntilMs;
  if (mayChangeAddress) history.replaceState(null, "", `#${pendingLink}`);
  pendingLink = undefined;
}

/**
 * Has the address changed to a link soon. A later link takes the place of one that is waiting.
 * @param {string} newLink
 */
function scheduleAddressChange(newLink) {
  const isScheduled = pendingLink !== undefined;
  if (!isScheduled) {
    if (newLink === link()) return;
    setTimeout(writePendingLink, ADDRESS_INTERVAL_MS);
  }
  pendingLink = newLink;
}

/**
 * Brings the page up to date after each frame.
 * @param {string} title
 * @param {string} currentLink the link to what the frame shows
 */
export function follow(title, currentLink) {
  if (state === "building" && webgl()) showPicture();
  if (document.title !== title) document.title = title;
  scheduleAddressChange(currentLink);
}

/**
 * Copies this page's address with a link to the clipboard, or else shows it for the user to copy.
 * @param {string} sharedLink
 */
export function share(sharedLink) {
  const address = new URL(`#${sharedLink}`, location.href).href;
  const copying = navigator.clipboard?.writeText(address) ?? Promise.reject();
  copying.catch(() => window.prompt("Copy this link", address));
}

/**
 * Asks for the pointer to be locked or freed, even if the last request was refused.
 * @param {boolean} wantsLock
 * @returns {boolean} false if the browser is likely to refuse
 */
export function grab(wantsLock) {
  if (!canvas().requestPointerLock) return false;
  // A refusal also comes as an event, which is where it is dealt with.
  if (wantsLock) canvas().requestPointerLock()?.catch(() => {});
  else document.exitPointerLock();
  return !wasPointerLockRefused;
}

/**
 * Has the browser download a file.
 * @param {string} name
 * @param {Uint8Array | Blob} contents
 */
export function download(name, contents) {
  const url = URL.createObjectURL(new Blob([contents]));
  const anchor = document.createElement("a");
  anchor.href = url;
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_LIFETIME_MS);
}
