// Links, browsers and graphics cards that let the explorer down.
const assert = require("node:assert/strict");
const { SMALL_CITY, visit } = require("./visit");

const viewport = { width: 480, height: 320 };

visit(async (open) => {
  const plain = await open({ viewport, javaScriptEnabled: false });
  await plain.page.goto(plain.base);
  assert.match(await plain.page.locator("noscript p").innerText(), /takes JavaScript/);

  const old = await open({ viewport });
  await old.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await old.go("");
  await old.page.getByText("needs WebGL2").waitFor();

  const tab = await open({ viewport });
  const { page } = tab;
  await page.addInitScript(() => {
    window.bar = new Set();
    const watch = () => bar.add(document.querySelector("progress")?.value) && !window.isolario && requestAnimationFrame(watch);
    watch();
  });
  const start = await tab.open(`${SMALL_CITY}&mode=boat&time=09:00&at=nowhere&v=0`);
  assert.deepEqual([start.seed, Math.round(start.hour), start.notices.length], ["harbour", 9, 2]);
  assert.match(start.notices.join(), /passed over: mode is "boat".*another version/);
  assert(await page.evaluate(() => bar.size > 4), "the page went on while the city was built");

  // The browser's own shortcuts do nothing in the city.
  await tab.press("Meta+h Meta+5 Control+p F1", (frame) => frame.panel === "help");
  assert.deepEqual([tab.last.hidden, tab.last.mode, tab.last.photo], [false, "walk", false]);
  await tab.press("F1", (frame) => !frame.panel);

  // Chrome refuses the pointer for a second after Escape.
  await page.evaluate(() => {
    document.querySelector("canvas").requestPointerLock = function () {
      delete this.requestPointerLock;
      setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
    };
  });
  await page.mouse.click(240, 110);
  await tab.hears("The mouse was not captured");
  await page.mouse.click(240, 110);
  await page.waitForFunction(() => document.pointerLockElement);
  await tab.until((frame) => frame.captured);
  await page.evaluate(() => document.exitPointerLock());
  await tab.until((frame) => !frame.captured);

  const paused = await tab.press("k", (frame) => frame.asleep);
  const before = await page.screenshot();
  await page.evaluate(() => (window.card = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
  await page.getByText("taken the graphics card away").waitFor();
  await page.evaluate(() => card.restoreContext());
  assert.equal((await tab.until((frame) => frame.asleep)).seconds, paused.seconds);
  const after = await page.screenshot({ path: "target/web-pictures/recovered.png" });
  assert(Math.abs(after.length / before.length - 1) < 0.03, "the picture and its lettering are back");

  // Headless Chromium never hides a tab, so the page is only told that it is hidden.
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const framesIn = (count) =>
    page.evaluate(async (count) => {
      reported.length = 0;
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
      return reported.length;
    }, count);
  await tab.press("k", (frame) => frame.seconds > paused.seconds);
  await setHidden(true);
  await framesIn(3);
  assert.equal(await framesIn(30), 0);
  await setHidden(false);
  await tab.until(() => true);

  await page.evaluate(() => (location.hash = "seed=other&scale=0.05&cars=999999"));
  await page.waitForEvent("load");
  assert.match((await tab.until((frame) => frame.seed === "other")).notices.join(), /passed over: .*cars/);
});
