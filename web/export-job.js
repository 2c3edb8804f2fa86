// An export in a worker, seen from the page and from the worker.
import { download } from "./page.js";

/** The compiled program; in a worker, also its order. @type {{module?: WebAssembly.Module, words?: string, save?: Uint8Array}} */
export const program = {};
/** The download so far, in a worker. @type {Blob[]} */
const parts = [];

export class ExportJob {
  /** @type {string[]} */
  #lines = [];
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @param {string} words the arguments of a command, as a JSON array @param {Uint8Array} save the world that it works on */
  constructor(words, save) {
    this.#worker.onerror = () => this.#lines.push("error: this browser could not run it");
    this.#worker.onmessage = ({ data }) => {
      if (data.file) download(data.name, data.file);
      this.#lines.push(data.file ? `done: ${data.name}` : data.line);
    };
    this.#worker.postMessage({ module: program.module, words, save: save.slice() });
  }

  /** @returns {string | undefined} */
  nextLine() {
    return this.#lines.shift();
  }

  stop() {
    this.#worker.terminate();
  }
}

/** @returns {string | undefined} undefined on the page */
export const orderedWords = () => program.words;

/** @returns {Uint8Array | undefined} */
export const orderedSave = () => program.save;

/** @param {string} line of the command's standard error */
export const remark = (line) => self.postMessage({ line });

/** @param {Uint8Array} bytes */
export const append = (bytes) => void parts.push(new Blob([bytes]));

/** @param {string} name */
export const deliver = (name) => self.postMessage({ name, file: new Blob(parts) });
