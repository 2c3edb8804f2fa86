// An export in a worker, seen from the page and from the worker.
import { download } from "./page.js";

/**
 * The compiled program. In a worker it also holds the command to run and the save to run it on.
 * @type {{module?: WebAssembly.Module, argumentsJson?: string, save?: Uint8Array}}
 */
export const program = {};

/** In a worker, the download so far. @type {Blob[]} */
const downloadParts = [];

/** The page's handle on a worker that runs one command. */
export class ExportJob {
  /** The lines that the program has not read yet. @type {string[]} */
  #lines = [];
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /**
   * @param {string} argumentsJson the arguments of a command, as a JSON array
   * @param {Uint8Array} save the world that it works on
   */
  constructor(argumentsJson, save) {
    this.#worker.onerror = () => this.#lines.push("error: this browser could not run it");
    this.#worker.onmessage = ({ data }) => this.#takeMessage(data);
    // The save is copied, since it is a view of the program's own memory.
    this.#worker.postMessage({ module: program.module, argumentsJson, save: save.slice() });
  }

  /**
   * Queues a line of the worker's standard error, or downloads its finished file.
   * @param {{line?: string, name?: string, file?: Blob}} message
   */
  #takeMessage({ line, name, file }) {
    if (file) {
      download(name, file);
      this.#lines.push(`done: ${name}`);
    } else {
      this.#lines.push(line);
    }
  }

  /** @returns {string | undefined} the oldest line that has not been read */
  nextLine() {
    return this.#lines.shift();
  }

  stop() {
    this.#worker.terminate();
  }
}

/** @returns {string | undefined} this worker's arguments as JSON, or undefined on the page */
export const orderedWords = () => program.argumentsJson;

/** @returns {Uint8Array | undefined} the save that this worker's command works on */
export const orderedSave = () => program.save;

/**
 * Sends a line of the command's standard error from the worker to the page.
 * @param {string} line
 */
export function remark(line) {
  self.postMessage({ line });
}

/**
 * Adds bytes to the end of the worker's download.
 * @param {Uint8Array} bytes
 */
export function append(bytes) {
  downloadParts.push(new Blob([bytes]));
}

/**
 * Sends the finished download from the worker to the page.
 * @param {string} name the file's name
 */
export function deliver(name) {
  self.postMessage({ name, file: new Blob(downloadParts) });
}
