// Opens a page that `export` wrote, straight from the disk, with a mouse, with keys and with fingers.
// Its arguments are the file, the seed, and a GeoJSON export of the same city.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [file, seed, geojson] = process.argv.slice(2);
const features = JSON.parse(fs.readFileSync(geojson, "utf8")).features.map(({ properties }) => properties);
const PICTURES = process.env.PICTURES;

const assertNear = (value, wanted, tolerance) => assert(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted}`);
const sheetBox = (page) => page.locator("#sheet > svg").boundingBox();
const openDossier = async (page) => ((await page.isVisible("#dossier")) ? page.innerText("#dossier") : undefined);

/** Waits until the drawing is no longer stretched, and keeps a picture if a folder is named. */
async function picture(page, name) {
  await page.waitForFunction(() => document.querySelector("#sheet").style.transform.endsWith("scale(1)"));
  if (PICTURES) await page.screenshot({ path: `${PICTURES}/${name}.png` });
}

/** Asserts that the drawing has grown by a factor about a spot of the screen. */
function assertZoomed(before, after, factor, { x, y }) {
  assertNear(after.width / before.width, factor, 0.01 * factor);
  assertNear(after.x, x + (before.x - x) * factor, 2 + factor);
  assertNear(after.y, y + (before.y - y) * factor, 2 + factor);
}

/** A spot well inside some building and clear of the cards, with what GeoJSON says of that building. */
async function someBuilding(page) {
  const spot = await page.evaluate(() => {
    const ownerAt = (x, y) => document.elementFromPoint(x, y).parentElement.id;
    for (let y = Math.round(0.4 * innerHeight); y < innerHeight; y += 7) {
      for (let x = Math.round(0.4 * innerWidth); x < 0.6 * innerWidth; x += 7) {
        const owners = [-3, 0, 3].flatMap((right) => [-3, 0, 3].map((down) => ownerAt(x + right, y + down)));
        if (owners[0].startsWith("building-") && new Set(owners).size === 1) return { x, y, id: Number(owners[0].slice(9)) };
      }
    }
  });
  return { ...features.find(({ kind, id }) => kind === "building" && id === spot.id), ...spot };
}

async function assertDossierOf(page, building) {
  const text = await openDossier(page);
  for (const fact of [building.name, building.address, building.district, building.occupant, building.year]) {
    assert(text.includes(fact), `${fact} is not in ${text}`);
  }
}

/** The mean brightness of the drawing in the middle of the screen, from 0 to 255. */
async function brightness(page) {
  const { width, height } = page.viewportSize();
  const png = await page.screenshot({ clip: { x: width / 2 - 50, y: height / 2 - 50, width: 100, height: 100 } });
  return page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(100, 100).getContext("2d");
    canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 100, 100);
    const greens = canvas.getImageData(0, 0, 100, 100).data.filter((_, index) => index % 4 === 1);
    return greens.reduce((sum, green) => sum + green, 0) / greens.length;
  }, [...png]);
}

async function withMouse(page) {
  assert.equal(await page.textContent("h1"), seed);
  assert.equal(await page.locator("b, img").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
  await picture(page, "desk");

  const building = await someBuilding(page);
  await page.mouse.move(building.x, building.y);
  assert.equal(await page.innerText("#label"), building.name);
  const marked = await page.locator("#hovered").boundingBox();
  assertNear(marked.x + marked.width / 2, building.x, marked.width / 2);
  assertNear(marked.y + marked.height / 2, building.y, marked.height / 2);

  const whole = await sheetBox(page);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((width) => document.querySelector("#sheet").offsetWidth > 1.5 * width, whole.width);
  const zoomed = await sheetBox(page);
  assertZoomed(whole, zoomed, 2, building);

  await page.mouse.down();
  await page.mouse.move(building.x - 80, building.y + 50, { steps: 4 });
  await page.mouse.up();
  assertNear((await sheetBox(page)).x, zoomed.x - 80, 1);
  assertNear((await sheetBox(page)).y, zoomed.y + 50, 1);
  assert.equal(await openDossier(page), undefined, "a drag is no click");

  await page.mouse.click(building.x - 80, building.y + 50);
  await assertDossierOf(page, building);
  await picture(page, "dossier");
  const byDay = await brightness(page);
  await page.click("#night");
  assert((await brightness(page)) < 0.8 * byDay);
  assert((await page.locator("#lights path").count()) > 0);
  await page.click("#close");
  await page.mouse.click(building.x - 80, building.y + 50);
  await assertDossierOf(page, building);
  await picture(page, "night");

  await page.click("#fit");
  assertNear((await sheetBox(page)).width, whole.width, 1);
  await page.mouse.click(5, 300);
  assert.equal(await openDossier(page), undefined);
}

async function withKeys(page) {
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const building = await someBuilding(page);
  const whole = await sheetBox(page);
  await press("+ +");
  const zoomed = await sheetBox(page);
  assertZoomed(whole, zoomed, 1.6 * 1.6, { x: 640, y: 400 });
  await press("ArrowRight ArrowUp");
  assert((await sheetBox(page)).x < zoomed.x - 30 && (await sheetBox(page)).y > zoomed.y + 30);

  const pointedAt = await page.innerText("#label");
  await picture(page, "keys");
  await press("Enter");
  assert.equal(await page.innerText("#name"), pointedAt);
  const first = await openDossier(page);
  await press("PageDown");
  assert.notEqual(await openDossier(page), first);
  await press("PageUp");
  assert.equal(await openDossier(page), first);
  await press("Escape n");
  assert.equal(await openDossier(page), undefined);
  assert.equal(await page.getAttribute("#night", "aria-pressed"), "true");

  await press("/");
  await page.keyboard.type(` ${building.name.toUpperCase()}\n`);
  await assertDossierOf(page, building);
  await press("Tab Enter");
  assert.notEqual(await page.innerText("#name"), building.name);
}

async function withFingers(page) {
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  await picture(page, "phone");
  const whole = await sheetBox(page);
  await touch("Start", [170, 400], [220, 400]);
  for (const half of [50, 75, 100]) await touch("Move", [195 - half, 400], [195 + half, 400]);
  await touch("End");
  const zoomed = await sheetBox(page);
  assertZoomed(whole, zoomed, 4, { x: 195, y: 400 });
  await touch("Start", [200, 400]);
  for (const x of [220, 240]) await touch("Move", [x, 400]);
  await touch("End");
  assertNear((await sheetBox(page)).x, zoomed.x + 40, 1);
  assert.equal(await openDossier(page), undefined);

  const building = await someBuilding(page);
  await page.touchscreen.tap(building.x, building.y);
  await assertDossierOf(page, building);
  await page.tap("#night");
  await picture(page, "phone-dossier");
  const boxes = await Promise.all(["header", "#dossier", "nav"].map((card) => page.locator(card).boundingBox()));
  boxes.forEach(({ x, y, width, height }, index) => {
    assert(x >= 0 && x + width <= 390 && y + height <= (boxes[index + 1]?.y ?? 800), "the cards fit, one above another");
  });
  await page.tap("#close");
  assert.equal(await openDossier(page), undefined);
}

async function main() {
  const desk = { viewport: { width: 1280, height: 800 } };
  const phone = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const url = pathToFileURL(file).href;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  try {
    for (const [use, device] of [[withMouse, desk], [withKeys, desk], [withFingers, phone]]) {
      const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
      const complaints = [];
      page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 600_000));
      page.on("pageerror", (error) => complaints.push(error.stack));
      page.on("console", (message) => complaints.push(message.text()));
      page.on("request", (request) => request.url() !== url && complaints.push(`fetched ${request.url()}`));
      await page.goto(url);
      assert.deepEqual(complaints, []);
      await use(page);
      assert.deepEqual(complaints, []);
      await page.close();
    }
    console.log("done");
  } finally {
    await browser.close();
  }
}

main();
