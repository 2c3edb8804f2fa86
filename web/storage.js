// The settings and the saves, as this browser keeps them for this site.

const SETTINGS = "isolario.settings";
const SAVES = "saves";
const MOST_SAVE_BYTES = 2 ** 31;

/** @typedef {{name: string, file: Blob, writtenAt: number}} Save */
/** Rejects where the browser allows no storage. @type {Promise<IDBDatabase>} */
let database;
/** A blob is only a handle, so all of them can be at hand. @type {Save[]} */
let saves = [];
/** The file that the user has last given, which is opened but not stored. @type {File | undefined} */
let given;
/** @type {(name: string) => void} */
let announce;
/** @type {Map<number, Uint8Array | Error>} */
const outcomes = new Map();
let tickets = 0;

/**
 * Makes a change, which is all or nothing, and reads the list afresh.
 * @param {(store: IDBObjectStore) => void} change
 */
async function transact(change) {
  const transaction = (await database).transaction(SAVES, "readwrite", { durability: "strict" });
  change(transaction.objectStore(SAVES));
  const all = transaction.objectStore(SAVES).getAll();
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  saves = all.result;
}

/** With no storage the explorer still runs, and says so when a save fails. @returns {Promise<void>} */
export function open() {
  database = new Promise((resolve, reject) => {
    const request = indexedDB.open("isolario", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SAVES, { keyPath: "name" });
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
  });
  return transact(() => {}).catch(() => {});
}

/** @returns {string} JSON: each save's name, bytes and age in seconds */
export const shelf = () => JSON.stringify(saves.map(({ name, file, writtenAt }) => [name, file.size, (Date.now() - writtenAt) / 1000]));

/** @type {Record<string, (name: string, file: Blob) => Promise<ArrayBuffer | void>>} */
const VERBS = {
  write: (name, file) => transact((store) => store.put({ name, file, writtenAt: Date.now() })),
  delete: (name) => transact((store) => store.delete(name)),
  async read(name) {
    const file = given?.name === name ? given : saves.find((save) => save.name === name)?.file;
    given = undefined;
    if (!file) throw new Error("it is no longer there");
    if (file.size > MOST_SAVE_BYTES) throw new Error("the file is over 2 GiB, the most that it may be");
    return file.arrayBuffer();
  },
};

/** @param {string} verb @param {string} name @param {Uint8Array} bytes @returns {number} a ticket for `outcome` */
export function begin(verb, name, bytes) {
  const ticket = ++tickets;
  const settle = (result) => outcomes.set(ticket, result);
  VERBS[verb](name, new Blob([bytes])).then((buffer) => settle(new Uint8Array(buffer ?? 0)), (error) => settle(new Error(error?.message || error?.name)));
  return ticket;
}

/** Throws if it failed. @param {number} ticket @returns {Uint8Array | undefined} undefined until it has ended */
export function outcome(ticket) {
  const result = outcomes.get(ticket);
  outcomes.delete(ticket);
  if (result instanceof Error) throw result;
  return result;
}

/** @param {File | undefined} file */
function take(file) {
  given = file;
  if (file) announce(file.name);
}

/** @param {(name: string) => void} listener is told of each file that is dropped or chosen */
export function takeFiles(listener) {
  announce = listener;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", onchange: () => take(input.files[0]) });
  input.click();
}

/** @returns {string | undefined} */
export function readSettings() {
  try {
    return localStorage.getItem(SETTINGS) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Throws where the browser allows no storage. @param {string} text */
export const writeSettings = (text) => localStorage.setItem(SETTINGS, text);
