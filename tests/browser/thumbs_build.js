// A mayor with thumbs: a road is marked out by a drag, and built once that is confirmed.
const assert = require("node:assert/strict");
const { SMALL_CITY, shows, visit } = require("./visit");

visit(async (open) => {
  const tab = await open({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
  const touch = await tab.fingers();

  await tab.open(SMALL_CITY);
  await tab.tap("Menu", (frame) => shows(frame, "Build"));
  await tab.tap("Build", (frame) => shows(frame, "Become mayor"));
  await tab.picture("phone-new-game");
  const start = await tab.tap("Start", (frame) => frame.building && !frame.flying);
  await tab.tap("Use: Street", (frame) => frame.building.tool === "Street");

  await touch("Start", [180, 350]);
  await touch("Move", [240, 320]);
  await touch("Move", [300, 290]);
  await tab.until((frame) => shows(frame, "Builds"));
  await touch("End");
  const marked = await tab.until((frame) => shows(frame, "Do it"));
  assert.equal(marked.building.money, start.building.money);
  await tab.picture("phone-build");
  await tab.tap("   Do it   ", (frame) => frame.building.money < start.building.money);
});
