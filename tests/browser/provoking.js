// Prints the provoking vertex that the page chooses where a browser offers the choice, and where it does not.
// Chromium offers it only on Metal and Direct3D, so the canvas here is a mock.
const fs = require("node:fs");

const PAGE = fs.readFileSync("web/page.js", "utf8").replace(/^import .*$/gm, "");

async function chosenWith(isOffered) {
  let chosen = "last";
  const provoking = { FIRST_VERTEX_CONVENTION_WEBGL: "first", provokingVertexWEBGL: (mode) => (chosen = mode) };
  const getExtension = (name) => (name !== "WEBGL_provoking_vertex" ? {} : isOffered ? provoking : null);
  globalThis.self = globalThis;
  globalThis.OffscreenCanvas = class {
    getContext = () => ({ getExtension });
  };
  const { webgl } = await import(`data:text/javascript,${encodeURIComponent(PAGE)}`);
  return webgl() ? chosen : "no context";
}

chosenWith(true).then(async (offered) => console.log(offered, await chosenWith(false)));
