// What a browser keeps: saves from two tabs, a changed city over a reload, and a save of the first release.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { SMALL_CITY, visit } = require("./visit");

/** As in Safari's private mode. It also counts the requests that storage be kept. */
function refuseBlobs() {
  for (const method of ["add", "put"]) {
    const store = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (record) {
      const hasBlob = Object.values(record).some((value) => value instanceof Blob);
      if (hasBlob && !window.allowsBlobs) throw new DOMException("Blobs cannot be stored", "DataCloneError");
      return store.call(this, record);
    };
  }
  window.persistRequests = 0;
  // A blank page has no storage.
  if (navigator.storage) navigator.storage.persist = async () => ++window.persistRequests > 0;
}

/** Stores a save as the first release did. */
async function storeAsBlob(base64) {
  window.allowsBlobs = true;
  const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const opening = indexedDB.open("isolario", 1);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("saves", "readwrite");
  transaction.objectStore("saves").put({ name: "marlow-save-001.isolario", file, writtenAt: Date.now() });
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}

const has = (name) => (frame) => frame.living.saves.includes(`${name}.isolario`);

visit(async (open) => {
  const first = await open({ viewport: { width: 480, height: 400 } });
  await first.page.context().addInitScript(refuseBlobs);
  const second = await open(first);
  for (const tab of [first, second]) {
    await tab.open(SMALL_CITY);
    await tab.press("k F9", (frame) => frame.panel === "saves" && frame.asleep);
  }
  await Promise.all([first, second].map((tab) => tab.press("Tab Enter", () => true)));
  await Promise.all([first, second].map((tab) => tab.hears("Saved as")));
  const both = await second.press("F9 F9", has("harbour-save-002"));
  assert.deepEqual(both.living.saves.toSorted(), ["harbour-save-001.isolario", "harbour-save-002.isolario"]);
  assert((await second.page.evaluate(() => persistRequests)) > 0);
  await second.page.close();

  // A change is saved by itself, and a reload goes on from there.
  await first.press("F8 Tab Tab Tab Tab Tab Tab Enter", has("harbour-autosave-001"));
  await first.until((frame) => frame.asleep);
  await first.page.evaluate(storeAsBlob, fs.readFileSync("tests/data/format-1-driver.isolario", "base64"));
  await first.page.reload();
  await first.hears("Resumed from harbour-autosave-001.isolario. Your changes are in force");
  assert.equal(first.last.living.closed, 1);

  // A new tab starts afresh, and says where the earlier visit is.
  await first.page.close();
  const third = await open(first);
  assert.equal((await third.open(SMALL_CITY)).living.closed, 0);
  await third.hears("Your earlier visit to it is in the Saves panel");
  await third.press("F9", has("marlow-save-001"));
  await third.click("Open", (frame) => frame.seed === "marlow" && frame.living.closed === 1);

  // With nothing saved by itself, the browser asks before the page is left, and the reload owns up to the loss.
  await third.click("Save by itself as you play, and on leaving", (frame) => !frame.settings.autosave);
  await third.press("F8 Tab Tab Tab Tab Tab Tab Enter", (frame) => frame.living.closed !== 1);
  await third.page.waitForFunction(() => location.hash.includes("marlow"));
  const asked = third.page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await third.page.reload();
  assert.equal(await asked, "beforeunload");
  await third.hears("What you did after that save was not kept");
});
