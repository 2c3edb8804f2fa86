// Starts the program on the page, if the browser can run it.
import start from "./isolario.js";
import { program } from "./export-job.js";
import { readLayout, spareShortcuts } from "./keyboard.js";
import * as page from "./page.js";
import * as storage from "./storage.js";
import { guard } from "./visit.js";

if (!page.webgl()) {
  page.say("Isolario needs WebGL2, which this browser lacks or has switched off. Turn on its graphics acceleration, or try a current Firefox, Chrome or Safari.");
} else {
  try {
    page.say("Fetching the program", NaN);
    // Not compiled as it streams in, since that needs a content type that some hosts do not send.
    const [response] = await Promise.all([fetch(new URL("isolario_bg.wasm", import.meta.url)), storage.open(), readLayout()]);
    if (!response.ok) throw new Error(`the program could not be fetched (status ${response.status})`);
    program.module = await WebAssembly.compile(await response.arrayBuffer());
    spareShortcuts();
    guard();
    await start({ module_or_path: program.module });
  } catch (error) {
    page.fail(error.message);
  }
}
