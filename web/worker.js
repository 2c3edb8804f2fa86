// Runs one export away from the page.
import start from "./isolario.js";
import { program, remark } from "./export-job.js";

self.onmessage = async ({ data }) => {
  Object.assign(program, data);
  await start({ module_or_path: data.module }).catch((error) => remark(`error: ${error.message}`));
};
