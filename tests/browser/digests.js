// Prints what `window.isolario` says of each link on the command line.
const assert = require("node:assert/strict");
const { visit } = require("./visit");

visit(async (open) => {
  const [tab, answers] = [await open({ viewport: { width: 120, height: 90 } }), []];
  for (const link of process.argv.slice(2)) {
    await tab.go(link);
    await tab.page.waitForFunction(() => window.isolario);
    answers.push(await tab.page.evaluate(() => [isolario.info(), isolario.simulate(60)]));
  }
  await assert.rejects(tab.page.evaluate(() => isolario.simulate(-1)), /from 0 to/);
  return answers;
});
