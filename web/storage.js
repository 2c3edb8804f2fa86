// The settings and the saves, as this browser keeps them for this site.

const SETTINGS_KEY = "isolario.settings";
const SAVES_STORE = "saves";
const MAX_SAVE_BYTES = 2 ** 31;
/** The answers of the operation `create`. */
const CREATED = [1];
const NAME_TAKEN = [0];

/**
 * A save is two records: its entry under its name, and its bytes under that name in an array.
 * Arrays sort after all strings, so the entries can be listed without reading the bytes. Those are
 * an ArrayBuffer, since Safari's private mode refuses a Blob. The first release kept a Blob in the
 * entry, as `file`.
 * @typedef {{name: string, size?: number, file?: Blob, writtenAt: number}} Entry
 */

/** It rejects where the browser allows no storage. @type {Promise<IDBDatabase>} */
let database;
/** The entries as of the last transaction. @type {Entry[]} */
let entries = [];
/** Tells the site's other tabs that the list has changed. @type {BroadcastChannel} */
let otherTabs;
/** The file that was last dropped or chosen, which is not stored. @type {File | undefined} */
let userFile;
/** @type {(name: string) => void} */
let onUserFile;
/** The results that the program has yet to take. @type {Map<number, Uint8Array | Error>} */
const resultsByTicket = new Map();
let lastTicket = 0;

/**
 * @param {string} name a save's name
 * @returns {[string]} the key of the record that holds its bytes
 */
const bytesKey = (name) => [name];

/**
 * Makes some requests in one transaction, which is all or nothing, and reads the entries afresh.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} makeRequests
 * @returns {Promise<T>} what `makeRequests` returned, once the transaction is complete
 */
async function transact(mode, makeRequests) {
  const transaction = (await database).transaction(SAVES_STORE, mode, { durability: "strict" });
  const store = transaction.objectStore(SAVES_STORE);
  const requests = makeRequests(store);
  const keysBeforeArrays = IDBKeyRange.upperBound([], true);
  const listing = store.getAll(keysBeforeArrays);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  entries = listing.result;
  if (mode === "readwrite") otherTabs.postMessage("changed");
  return requests;
}

/**
 * Reads the entries afresh, and ignores a failure.
 * @returns {Promise<void>}
 */
const refreshEntries = () => transact("readonly", () => {}).catch(() => {});

/**
 * Opens the database and lists the saves. It never rejects: with no storage the explorer still
 * runs, and says so when a save fails.
 * @returns {Promise<void>}
 */
export function openDatabase() {
  database = new Promise((resolve, reject) => {
    const request = indexedDB.open("isolario", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(SAVES_STORE, { keyPath: "name" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  otherTabs = new BroadcastChannel("isolario.saves");
  otherTabs.onmessage = refreshEntries;
  return refreshEntries();
}

/** @returns {string} JSON: for each save, its name, its size in bytes and its age in seconds */
export function shelf() {
  const rows = entries.map(({ name, size, file, writtenAt }) => {
    const ageS = (Date.now() - writtenAt) / 1000;
    return [name, size ?? file.size, ageS];
  });
  return JSON.stringify(rows);
}

/**
 * Stores both records of a save.
 * @param {"add" | "put"} method `add` fails if the name is taken
 * @param {string} name
 * @param {ArrayBuffer} bytes
 */
async function writeSave(method, name, bytes) {
  await transact("readwrite", (store) => {
    store[method]({ name, size: bytes.byteLength, writtenAt: Date.now() });
    store.put({ name: bytesKey(name), bytes });
  });
  // Without this a browser may clear the site's storage when it is short of room, or after some
  // days with no visit.
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Stores a save, unless its name is taken.
 * @param {string} name
 * @param {ArrayBuffer} bytes
 * @returns {Promise<number[]>} `CREATED` or `NAME_TAKEN`
 */
async function createSave(name, bytes) {
  try {
    await writeSave("add", name, bytes);
    return CREATED;
  } catch (error) {
    if (error?.name === "ConstraintError") return NAME_TAKEN;
    throw error;
  }
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
function deleteSave(name) {
  return transact("readwrite", (store) => {
    store.delete(name);
    store.delete(bytesKey(name));
  });
}

/**
 * Reads a whole file, and refuses one that is too large to be a save.
 * @param {Blob} file
 * @returns {Promise<ArrayBuffer>}
 */
async function readFile(file) {
  if (file.size > MAX_SAVE_BYTES) {
    throw new Error("the file is over 2 GiB, the most that it may be");
  }
  return file.arrayBuffer();
}

/**
 * The name by which the program asks for a user's file. It is never that of a stored save, which
 * may be another file.
 * @param {File} file
 * @returns {string}
 */
const userFileName = (file) => `./${file.name}`;

/**
 * Reads the user's file if that is what is named, and otherwise a stored save. Either way the
 * user's file is then forgotten.
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function readSave(name) {
  const file = userFile;
  userFile = undefined;
  if (file && userFileName(file) === name) return readFile(file);

  const { entry, contents } = await transact("readonly", (store) => ({
    entry: store.get(name),
    contents: store.get(bytesKey(name)),
  }));
  if (!entry.result) throw new Error("it is no longer there");
  return entry.result.file ? readFile(entry.result.file) : contents.result.bytes;
}

/**
 * What the program can do with a save. Each gives the bytes of its answer, if it has one.
 * @type {Record<string, (name: string, bytes: ArrayBuffer) => Promise<ArrayBuffer | number[] | void>>}
 */
const OPERATIONS = {
  create: createSave,
  replace: (name, bytes) => writeSave("put", name, bytes),
  delete: deleteSave,
  read: readSave,
};

/**
 * Starts an operation on a save.
 * @param {string} operation a key of `OPERATIONS`
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {number} a ticket for `outcome`
 */
export function begin(operation, name, bytes) {
  const ticket = ++lastTicket;
  // They are copied, since `bytes` is a view of the program's own memory.
  const copy = bytes.slice().buffer;
  OPERATIONS[operation](name, copy).then(
    (answer) => resultsByTicket.set(ticket, new Uint8Array(answer ?? 0)),
    (error) => resultsByTicket.set(ticket, new Error(error?.message || error?.name)),
  );
  return ticket;
}

/**
 * Takes the answer of an operation, or throws if that has failed.
 * @param {number} ticket
 * @returns {Uint8Array | undefined} undefined until it has ended
 */
export function outcome(ticket) {
  const result = resultsByTicket.get(ticket);
  resultsByTicket.delete(ticket);
  if (result instanceof Error) throw result;
  return result;
}

/**
 * Keeps a file that the user has dropped or chosen, and tells the program its name.
 * @param {File | undefined} file
 */
function acceptUserFile(file) {
  userFile = file;
  if (file) onUserFile(userFileName(file));
}

/**
 * Lets files be dropped on the page.
 * @param {(name: string) => void} listener is told of each file that is dropped or chosen
 */
export function listenForFiles(listener) {
  onUserFile = listener;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    acceptUserFile(event.dataTransfer.files[0]);
  });
}

/** Shows the browser's file dialog. */
export function chooseFile() {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => acceptUserFile(input.files[0]);
  input.click();
}

/** @returns {string | undefined} undefined if there are none, or the browser allows no storage */
export function readSettings() {
  try {
    return localStorage.getItem(SETTINGS_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores the settings, and throws where the browser allows no storage.
 * @param {string} text
 */
export function writeSettings(text) {
  localStorage.setItem(SETTINGS_KEY, text);
}
