// The page around the picture. A worker imports this too, so nothing here touches the document until it is called.
import { takeFiles } from "./storage.js";

/** Safari allows 100 changes of address in 30 s. */
const ADDRESS_EVERY_MS = 1000;
/** A change of address can cancel a navigation, so there is none for this long after one begins. */
const NAVIGATION_MS = 15_000;
const EXTENSIONS = ["EXT_color_buffer_float"];

/** @type {"building" | "running" | "leaving" | "failed"} */
let stage = "building";
/** What `window.isolario` will be, once there is a picture. @type {object | undefined} */
let offer;
/** The link that the address is about to get. @type {string | undefined} */
let pendingLink;
let addressHeldUntil = 0;
/** Whether the last request for the pointer was refused. Chrome refuses for a second after Escape, and then allows it. */
let wasGrabRefused = false;

/** @returns {HTMLCanvasElement} */
export const canvas = () => document.querySelector("canvas");

/** @returns {string} */
export const link = () => location.hash.slice(1);

/** Whether each frame is reported as an event, for tests. @returns {boolean} */
export const reports = () => new URLSearchParams(location.search).has("report");

/** @param {string} line */
export const print = (line) => void self.dispatchEvent(new CustomEvent("isolario-report", { detail: line }));

/** @param {string} query a media query @returns {boolean} */
export const prefers = (query) => matchMedia(query).matches;

/** @returns {string | undefined} */
export const prompt = () => window.prompt("Type here") ?? undefined;

/** The canvas's context, or in a worker one with no canvas on show. @returns {WebGL2RenderingContext | undefined} */
export function webgl() {
  const surface = self.document ? canvas() : new OffscreenCanvas(1, 1);
  const context = surface.getContext("webgl2", { alpha: false, antialias: false, depth: true, powerPreference: "high-performance" });
  if (!context || !EXTENSIONS.every((name) => context.getExtension(name))) return undefined;
  // Metal and Direct3D take a flat value from a triangle's first vertex and WebGL from its last, so unless it is told
  // that either will do, a browser reorders every mesh's indices.
  const provoking = context.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  return context;
}

/**
 * Covers the picture with a message.
 * @param {string} message
 * @param {number} [fraction] for a bar; NaN if it is not known
 */
export function say(message, fraction) {
  const [bar, words] = [document.querySelector("progress"), document.querySelector("#message")];
  document.querySelector("#curtain").hidden = false;
  if (words.textContent !== message) words.textContent = message;
  bar.hidden = fraction === undefined;
  if (fraction >= 0) bar.value = fraction;
}

/** @param {string} cause */
export function fail(cause) {
  if (stage !== "failed") say(`Isolario has stopped: ${cause}. Reload the page to start again from the same place.`);
  stage = "failed";
  document.exitPointerLock?.();
}

/** @param {() => number | undefined} slice works for a moment, and gives the fraction done until all is */
export function build(slice) {
  // Memory that runs out stops the program with no word of its own.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail("it ran out of memory"));
  // The program changes the address without this event, so it is the user's doing.
  addEventListener("hashchange", () => {
    stage = "leaving";
    location.reload();
    // The user may choose to stay, when asked about changes that are not saved.
    setTimeout(() => stage === "leaving" && (stage = "running"), NAVIGATION_MS);
  });
  addEventListener("beforeunload", () => (addressHeldUntil = performance.now() + NAVIGATION_MS));
  const step = () => {
    const fraction = slice();
    if (stage === "building") say(fraction === undefined ? "Lighting the streets" : "Building the city", fraction ?? 1);
    if (fraction !== undefined) requestAnimationFrame(step);
  };
  requestAnimationFrame(step);
}

/**
 * @param {(seconds?: string) => string} ask gives the JSON of `info`, or of `simulate` for so many seconds
 * @param {(news: string, text: string) => void} tell passes on what has happened outside the canvas
 */
export function ready(ask, tell) {
  offer = Object.freeze({ info: () => JSON.parse(ask()), simulate: (seconds) => JSON.parse(ask(String(seconds))) });
  canvas().addEventListener("webglcontextlost", (event) => {
    // Without this the browser would never give it back.
    event.preventDefault();
    say("The browser has taken the graphics card away. The city waits until it is given back.");
    if (stage === "running") stage = "building";
    tell("context lost", "");
  });
  canvas().addEventListener("webglcontextrestored", () => (stage === "failed" ? location.reload() : tell("context restored", "")));
  document.addEventListener("pointerlockchange", () => {
    wasGrabRefused = false;
    tell(document.pointerLockElement ? "pointer taken" : "pointer freed", "");
  });
  document.addEventListener("pointerlockerror", () => {
    wasGrabRefused = true;
    tell("pointer refused", "");
  });
  document.addEventListener("paste", ({ clipboardData }) => tell("paste", clipboardData.getData("text")));
  // The canvas prevents a press's default, which in a frame on another page is what would bring it the keyboard.
  canvas().addEventListener("pointerdown", () => window.focus());
  takeFiles((name) => tell("file", name));
}

/** After each frame. @param {string} title @param {string} present the link to what it shows */
export function follow(title, present) {
  if (stage === "building" && webgl()) {
    stage = "running";
    document.querySelector("#curtain").hidden = true;
    if (!window.isolario) {
      window.isolario = offer;
      dispatchEvent(new Event("isolario-ready"));
    }
  }
  if (document.title !== title) document.title = title;
  if (pendingLink === undefined) {
    if (present === link()) return;
    setTimeout(() => {
      if (stage === "running" && performance.now() > addressHeldUntil) history.replaceState(null, "", `#${pendingLink}`);
      pendingLink = undefined;
    }, ADDRESS_EVERY_MS);
  }
  pendingLink = present;
}

/** @param {string} present */
export function share(present) {
  const address = new URL(`#${present}`, location.href).href;
  const copy = navigator.clipboard?.writeText(address) ?? Promise.reject();
  copy.catch(() => window.prompt("Copy this link", address));
}

/** It asks every time. @param {boolean} isWanted @returns {boolean} false if the browser is likely to refuse */
export function grab(isWanted) {
  if (!canvas().requestPointerLock) return false;
  // A refusal also comes as an event, which is where it is dealt with.
  if (isWanted) canvas().requestPointerLock()?.catch(() => {});
  else document.exitPointerLock();
  return !wasGrabRefused;
}

/** @param {string} name @param {Uint8Array | Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
