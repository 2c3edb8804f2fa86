// Serves the built site from a sub-folder on loopback, with no special headers, and drives it in Chromium.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const SITE = "target/web";
const PICTURES = "target/web-pictures";
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-sync"];
/** Only a test that is failing waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 600_000);
const SMALL_CITY = "seed=harbour&scale=0.06&cars=50&people=200";

class Tab {
  notices = [];
  complaints = [];

  constructor(page, base) {
    Object.assign(this, { page, base });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("console", (message) => {
      const isFault = message.type() === "error" || /INVALID_/.test(message.text());
      if (isFault) this.complaints.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(base) && !request.url().startsWith("blob:")) this.complaints.push(`fetched ${request.url()}`);
    });
  }

  async go(link) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.base}?report#${link}`);
  }

  async open(link) {
    await this.go(link);
    return this.until(() => true);
  }

  /** The first frame from now on that shows an effect. It waits for states, never for times. */
  async until(effect) {
    for (const start = Date.now(); ; await this.page.waitForTimeout(30)) {
      const { frames, message } = await this.page.evaluate(() => ({
        frames: window.reported.splice(0),
        message: document.querySelector("#message").textContent,
      }));
      this.notices.push(...frames.flatMap((frame) => frame.notices));
      this.last = frames.at(-1) ?? this.last;
      const found = frames.find(effect);
      if (found) return found;
      assert.deepEqual(this.complaints, [], message);
      assert.doesNotMatch(message, /has stopped/);
      assert(Date.now() - start < PATIENCE_MS, `no ${effect} after ${JSON.stringify(this.last)}`);
    }
  }

  async press(keys, effect) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
    return this.until(effect);
  }

  /** The middle of one of the interface's texts, once that has come to rest. */
  async find(text) {
    const place = (frame) => frame?.words.find(([word]) => word === text)?.[1];
    if (this.last?.asleep && place(this.last)) return place(this.last);
    let before;
    return place(await this.until((frame) => place(frame) && String(before) === String((before = place(frame)))));
  }

  async click(text, effect) {
    await this.page.mouse.click(...(await this.find(text)));
    return this.until(effect);
  }

  async tap(text, effect) {
    await this.page.touchscreen.tap(...(await this.find(text)));
    return this.until(effect);
  }

  /** A function that starts, moves or ends a touch, with a finger at each of some points. */
  async fingers() {
    const session = await this.page.context().newCDPSession(this.page);
    return (type, ...points) =>
      session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  async hears(words) {
    const isSaid = () => this.notices.some((notice) => notice.includes(words));
    if (!isSaid()) await this.until(isSaid);
    this.notices = [];
  }

  /** The name and the bytes of what some keys download. */
  async download(keys) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(keys, () => true)]);
    return [file.suggestedFilename(), fs.readFileSync(await file.path())];
  }

  async picture(name) {
    let frames = 0;
    if (!this.last?.asleep) await this.until((frame) => ++frames > 3 || frame.asleep);
    return this.page.screenshot({ path: path.join(PICTURES, `${name}.png`) });
  }
}

/** Runs `script` with a function that opens a tab, given Playwright's options or a tab whose storage it is to share. */
async function visit(script, flags = []) {
  const server = http.createServer(({ url }, response) => {
    const name = new URL(url, "http://site").pathname.replace(FOLDER, "") || "index.html";
    const isThere = fs.readdirSync(SITE).includes(name);
    response.writeHead(isThere ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(isThere ? fs.readFileSync(path.join(SITE, name)) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: [...FLAGS, ...flags] });
  const tabs = [];
  try {
    const result = await script(async (options) => {
      const context = options instanceof Tab ? options.page.context() : await browser.newContext(options);
      const page = await context.newPage();
      await page.addInitScript(() => {
        window.reported = [];
        addEventListener("isolario-report", ({ detail }) => window.reported.push(JSON.parse(detail)));
      });
      tabs.push(new Tab(page, `http://127.0.0.1:${server.address().port}${FOLDER}`));
      return tabs.at(-1);
    });
    assert.deepEqual(tabs.flatMap((tab) => tab.complaints), []);
    console.log(JSON.stringify(result ?? "done"));
  } finally {
    await browser.close();
    server.close();
  }
}

const moved = (from, to) => Math.hypot(...from.focus.map((value, axis) => value - to.focus[axis]));

const shows = (frame, text) => frame.words.some(([word]) => word.includes(text));

module.exports = { SMALL_CITY, moved, shows, visit };
