// A visit with a keyboard, a mouse and a gamepad.
const assert = require("node:assert/strict");
const { SMALL_CITY, moved, visit } = require("./visit");

const tabs = (count) => "Tab ".repeat(count);

/** Counts the sound that is played, and offers a gamepad whose state the test sets. */
function equip() {
  const start = AudioBufferSourceNode.prototype.start;
  window.loudest = undefined;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
    start.call(this, when);
  };
  window.pad = { axes: [0, 0, 0, 0], down: [] };
  navigator.getGamepads = () => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pad.down.includes(index), value: +pad.down.includes(index) }));
    return [{ id: "Test pad", index: 0, connected: true, mapping: "standard", axes: [...pad.axes], buttons }];
  };
}

visit(async (open) => {
  const tab = await open({ viewport: { width: 640, height: 400 } });
  const { page } = tab;
  await page.addInitScript(equip);
  const start = await tab.open(`${SMALL_CITY}&time=10:00&at=street`);
  const entries = await page.evaluate(() => history.length);
  assert.equal(await page.evaluate(() => window.loudest), undefined);

  await page.keyboard.down("w");
  await tab.until((frame) => moved(start, frame) > 3);
  await page.keyboard.up("w");
  await page.waitForFunction(() => window.loudest > 0.001);
  await tab.picture("desk-walk");
  await page.mouse.click(320, 200);
  await page.waitForFunction(() => document.pointerLockElement);
  await tab.until((frame) => frame.captured);
  await page.evaluate(() => document.exitPointerLock());
  const freed = await tab.until((frame) => !frame.captured);

  await page.evaluate(() => (pad.axes = [0, 1, 0.8, 0]));
  await tab.until((frame) => moved(freed, frame) > 1 && frame.camera.yaw !== freed.camera.yaw);
  await page.evaluate(() => (pad = { axes: [0, 0, 0, 0], down: [15] }));
  await tab.until((frame) => frame.mode === "drive");
  await page.evaluate(() => (pad.down = []));

  await tab.press("Escape 6", (frame) => frame.mode === "iso" && !frame.flying);
  await page.waitForFunction(() => location.hash.includes("mode=iso"));
  assert.equal(await page.evaluate(() => history.length), entries);
  await tab.press("x", (frame) => frame.pixel_zoom === 2);
  await page.waitForFunction(() => location.hash.includes("style=pixel"));
  await tab.picture("desk-pixel");
  await tab.press("x", (frame) => frame.pixel_zoom === null);
  assert.equal((await tab.press("F4", (frame) => frame.checks >= 15)).failed_checks, 0);
  await tab.picture("desk-checks");
  await tab.press("k m", (frame) => frame.map && frame.asleep);
  await tab.picture("desk-map");

  await tab.press("Escape k F6 Tab Tab Space", (frame) => frame.settings.invert);
  await tab.press(`${tabs(2)}Enter F8 Tab Tab Tab Tab Tab Tab Enter`, (frame) => frame.living.closed === 1);
  await tab.until((frame) => frame.living.saves.length === 1);
  const saved = await tab.press("F9 Tab Enter", (frame) => frame.living.saves.length === 2);
  const [saveName, save] = await tab.download(`${tabs(5)}Enter`);
  assert.deepEqual([saveName, save.toString("latin1", 0, 8)], ["harbour-save-001.isolario", "ISOLARIO"]);

  await tab.press("k", (frame) => frame.asleep);
  const [bundleName, bundle] = await tab.download(`F7 ${tabs(5)}Enter ${tabs(9)}Enter`);
  assert(bundleName === "isolario-export.zip" && bundle.includes("sumo/city.sumocfg"));
  await tab.hears("Downloaded isolario-export.zip");
  await tab.press("F7 k", (frame) => !frame.asleep);
  const [drawingName, drawing] = await tab.download(`F7 Tab Tab Enter ${tabs(13)}Enter ${tabs(3)}Enter`);
  assert(drawingName === "city.svg" && drawing.includes("building-"));
  const [pageName, webPage] = await tab.download(`F7 F7 ${tabs(3)}Enter ${tabs(15)}Enter`);
  assert(pageName === "city.html" && webPage.includes("<!doctype html>") && webPage.includes("building-"));
  await tab.press("p", (frame) => frame.photo);
  const [photoName, photo] = await tab.download("Enter");
  assert.deepEqual([photoName, photo.readUInt32BE(16), photo.readUInt32BE(20)], ["isolario.png", 1920, 1200]);
  assert(photo.length > 200_000, "a blank picture would be small");

  await page.reload();
  const again = await tab.until(() => true);
  assert(again.settings.invert && again.mode === "iso" && moved(saved, again) < 0.1 && again.living.closed === 1);
});
