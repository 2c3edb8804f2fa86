// Prints what `window.isolario` says of a link, after some seconds of a script.
const fs = require("node:fs");
const { visit } = require("./visit");

visit(async (open) => {
  const [link, seconds, path] = process.argv.slice(2);
  const tab = await open({ viewport: { width: 120, height: 90 } });
  await tab.go(link);
  await tab.page.waitForFunction(() => window.isolario);
  return tab.page.evaluate((query) => isolario.simulate(...query), [seconds, fs.readFileSync(path, "utf8")]);
});
