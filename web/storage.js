// The settings and the saves, as this browser keeps them for this site.

const SETTINGS = "isolario.settings";
const SAVES = "saves";
const MOST_SAVE_BYTES = 2 ** 31;

/**
 * A save is two records: its entry under its name, and its bytes under that name in an array. Arrays sort after all
 * strings, so the entries can be listed without reading the bytes. Those are an ArrayBuffer, since Safari's private
 * mode refuses a Blob. The first release kept a Blob in the entry, as `file`.
 * @typedef {{name: string, size?: number, file?: Blob, writtenAt: number}} Entry
 */
/** Rejects where the browser allows no storage. @type {Promise<IDBDatabase>} */
let database;
/** @type {Entry[]} */
let entries = [];
/** Tells the site's other tabs that the list has changed. @type {BroadcastChannel} */
let otherTabs;
/** The file that the user has last given, which is opened but not stored. @type {File | undefined} */
let given;
/** @type {(name: string) => void} */
let announce;
/** @type {Map<number, Uint8Array | Error>} */
const outcomes = new Map();
let tickets = 0;

/**
 * Makes some requests, which are all or nothing, and reads the list afresh.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} request
 * @returns {Promise<T>}
 */
async function transact(mode, request) {
  const transaction = (await database).transaction(SAVES, mode, { durability: "strict" });
  const requested = request(transaction.objectStore(SAVES));
  const listed = transaction.objectStore(SAVES).getAll(IDBKeyRange.upperBound([], true));
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  entries = listed.result;
  if (mode === "readwrite") otherTabs.postMessage("changed");
  return requested;
}

/** @returns {Promise<void>} */
const list = () => transact("readonly", () => {}).catch(() => {});

/** With no storage the explorer still runs, and says so when a save fails. @returns {Promise<void>} */
export function open() {
  database = new Promise((resolve, reject) => {
    const request = indexedDB.open("isolario", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SAVES, { keyPath: "name" });
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
  });
  otherTabs = new BroadcastChannel("isolario.saves");
  otherTabs.onmessage = list;
  return list();
}

/** @returns {string} JSON: each save's name, bytes and age in seconds */
export const shelf = () =>
  JSON.stringify(entries.map(({ name, size, file, writtenAt }) => [name, size ?? file.size, (Date.now() - writtenAt) / 1000]));

/** @param {"add" | "put"} method `add` fails if the name is taken @param {string} name @param {ArrayBuffer} bytes */
async function write(method, name, bytes) {
  await transact("readwrite", (store) => {
    store[method]({ name, size: bytes.byteLength, writtenAt: Date.now() });
    store.put({ name: [name], bytes });
  });
  // Without this a browser may clear the site's storage when it is short of room, or after some days with no visit.
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {Blob} file @returns {Promise<ArrayBuffer>} */
async function readFile(file) {
  if (file.size > MOST_SAVE_BYTES) throw new Error("the file is over 2 GiB, the most that it may be");
  return file.arrayBuffer();
}

/** Never that of a stored save, which may be another file. @param {File} file @returns {string} */
const givenName = (file) => `./${file.name}`;

/** Each gives the bytes of its answer, if it has one. @type {Record<string, (name: string, bytes: ArrayBuffer) => Promise<ArrayBuffer | number[] | void>>} */
const VERBS = {
  async create(name, bytes) {
    try {
      await write("add", name, bytes);
      return [1];
    } catch (error) {
      if (error?.name !== "ConstraintError") throw error;
      return [0];
    }
  },
  replace: (name, bytes) => write("put", name, bytes),
  delete: (name) => transact("readwrite", (store) => [name, [name]].forEach((key) => store.delete(key))),
  async read(name) {
    const file = given && givenName(given) === name ? given : undefined;
    given = undefined;
    if (file) return readFile(file);
    const [entry, contents] = await transact("readonly", (store) => [store.get(name), store.get([name])]);
    if (!entry.result) throw new Error("it is no longer there");
    return entry.result.file ? readFile(entry.result.file) : contents.result.bytes;
  },
};

/** @param {string} verb @param {string} name @param {Uint8Array} bytes @returns {number} a ticket for `outcome` */
export function begin(verb, name, bytes) {
  const ticket = ++tickets;
  const settle = (result) => outcomes.set(ticket, result);
  // A copy, since `bytes` is a view of the program's own memory.
  VERBS[verb](name, bytes.slice().buffer).then((answer) => settle(new Uint8Array(answer ?? 0)), (error) => settle(new Error(error?.message || error?.name)));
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
  if (file) announce(givenName(file));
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
