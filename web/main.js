// Starts the program on the page, if the browser can run it.
import start from "./isolario.js";
import { program } from "./export-job.js";
import { keepBrowserShortcuts, readLayout } from "./keyboard.js";
import * as page from "./page.js";
import * as storage from "./storage.js";
import { warnBeforeLosingWork } from "./visit.js";

const NO_WEBGL =
  "Isolario needs WebGL2, which this browser lacks or has switched off. " +
  "Turn on its graphics acceleration, or try a current Firefox, Chrome or Safari.";

/**
 * Fetches and compiles the program, and starts it once the saves and the keyboard are known.
 * @returns {Promise<void>}
 */
async function loadAndStart() {
  page.showMessage("Fetching the program", NaN);
  const fetching = fetch(new URL("isolario_bg.wasm", import.meta.url));
  const [response] = await Promise.all([fetching, storage.openDatabase(), readLayout()]);
  if (!response.ok) throw new Error(`the program could not be fetched (status ${response.status})`);
  // It is not compiled as it streams in, since that needs a content type that some hosts omit.
  program.module = await WebAssembly.compile(await response.arrayBuffer());
  keepBrowserShortcuts();
  warnBeforeLosingWork();
  await start({ module_or_path: program.module });
}

if (page.webgl()) {
  await loadAndStart().catch((error) => page.fail(error.message));
} else {
  page.showMessage(NO_WEBGL);
}
