// A visit with thumbs, on a dense screen that asks for less motion.
const assert = require("node:assert/strict");
const { SMALL_CITY, moved, shows, visit } = require("./visit");

visit(async (open) => {
  const viewport = { width: 360, height: 700 };
  const tab = await open({ viewport, deviceScaleFactor: 3, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
  const { page } = tab;
  const touch = await tab.fingers();

  const start = await tab.open(`${SMALL_CITY}&time=17:00`);
  assert.deepEqual([start.size, start.points], [[450, 875], [360, 700]]);
  await touch("Start", [90, 520]);
  await touch("Move", [90, 460]);
  await touch("Start", [90, 460], [280, 300]);
  await touch("Move", [90, 460], [300, 300]);
  await tab.until((frame) => moved(start, frame) > 3 && frame.camera.yaw < start.camera.yaw - 0.05);
  await tab.picture("phone-walk");
  await touch("End");
  await tab.until((frame) => Math.hypot(...frame.player.velocity) < 0.01);

  await page.touchscreen.tap(48, 40);
  await tab.picture("phone-menu");
  await page.touchscreen.tap(150, 40);
  await tab.until((frame) => frame.panel === "city");
  await tab.picture("phone-panel");
  page.once("dialog", (dialog) => dialog.accept("lisbon"));
  await page.touchscreen.tap(80, 157);
  await tab.until((frame) => frame.seed === "lisbon");
  await page.waitForFunction(() => isolario.info().seed === "lisbon");

  await page.touchscreen.tap(225, 660);
  const iso = await tab.until((frame) => frame.mode === "iso");
  assert(!iso.flying && iso.settings.reduced_motion);
  await touch("Start", [150, 560], [210, 560]);
  await touch("Move", [120, 560], [240, 560]);
  await touch("End");
  await tab.until((frame) => Math.abs(frame.span_m / iso.span_m - 0.5) < 0.02);
  await page.touchscreen.tap(314, 98);
  await tab.until((frame) => !frame.panel);
  await tab.picture("phone-iso");

  await tab.tap("Menu", (frame) => shows(frame, "Help"));
  await tab.tap("Help", (frame) => shows(frame, "Left thumb"));
  await tab.picture("phone-help");
  await tab.tap("Menu", (frame) => shows(frame, "Photo"));
  const map = await tab.tap("Map", (frame) => frame.map);
  await touch("Start", [150, 330], [210, 330]);
  await touch("Move", [120, 330], [240, 330]);
  await touch("End");
  const closer = await tab.until((frame) => Math.abs(frame.map / map.map - 2) < 0.05);
  assert.equal(closer.ways, null, "a pinch sets no waypoint");
  page.once("dialog", (dialog) => dialog.accept("bridge"));
  await tab.tap("Find a place or an address", (frame) => frame.map && shows(frame, " Bridge"));
  await tab.picture("phone-search");
});
