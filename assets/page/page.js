// The buildings, their dossiers, day and night, and the keys. It follows view.js in one script.
// Names reach the page only as `textContent`, so they stay text.

const KEY_STEP_PX = 60;
const KEY_ZOOM = 1.6;
/** A building that is looked up is shown at this scale or a larger one: 5 pixels to a metre. */
const VISIT_PX_PER_UNIT = 0.05;
const LABEL_GAP_PX = 16;

const byId = (id) => document.getElementById(id);
const stage = byId("stage");
const sheet = byId("sheet");
const card = byId("dossier");
const label = byId("label");
const page = document.documentElement;

/** The drawing in the light that is not shown. The two have the same ids, so one is kept outside. */
let spareDrawing = byId("other-drawing").content.firstElementChild;
const { x, y, width, height } = sheet.firstElementChild.viewBox.baseVal;
const view = new View(stage, sheet, byId("marks").firstElementChild, { x, y, width, height });

/** Each has an `id`, a `name`, `facts`, and the path of its `outline` with the `middle` of that. */
const buildings = JSON.parse(byId("dossiers").textContent).map((dossier) => {
  const silhouette = byId(`building-${dossier.id}`).firstElementChild;
  return { ...dossier, outline: silhouette.getAttribute("d"), middle: middleOf(silhouette.getBBox()) };
});
const buildingsByElementId = new Map(buildings.map((building) => [`building-${building.id}`, building]));
let chosen;

function buildingAt(spot) {
  return buildingsByElementId.get(document.elementFromPoint(spot.x, spot.y)?.parentElement?.id);
}

/** The building that the keys point at: the one whose middle is nearest to the screen's. */
function centralBuilding() {
  const offset = (building) => distance(building.middle, view.goal);
  return buildings.reduce((best, each) => (offset(each) < offset(best) ? each : best), buildings[0]);
}

/** Marks a building and names it beside a spot of the screen. With no building, clears both. */
function hover(building, spot) {
  byId("hovered").setAttribute("d", building?.outline ?? "");
  const name = building?.name ?? "";
  if (label.textContent !== name) label.textContent = name;
  if (!building) return;
  const left = clamp(spot.x + LABEL_GAP_PX, 0, stage.clientWidth - label.offsetWidth);
  const top = clamp(spot.y + LABEL_GAP_PX, 0, stage.clientHeight - label.offsetHeight);
  label.style.translate = `${left}px ${top}px`;
}

function hoverCentralBuilding() {
  const building = centralBuilding();
  hover(building, building && view.toScreen(building.middle, view.goal));
}

/** Opens a building's dossier. With no building, closes it. */
function choose(building) {
  chosen = building;
  hover();
  if (!building && card.contains(document.activeElement)) stage.focus();
  card.hidden = !building;
  byId("chosen").setAttribute("d", building?.outline ?? "");
  if (!building) return;
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  byId("name").textContent = building.name;
  byId("facts").replaceChildren(...building.facts.flatMap(([term, value]) => [element("dt", term), element("dd", value)]));
}

/** The middle of what the dossier leaves of the screen. On a phone it lies across the bottom. */
function freeMiddle() {
  const { left, top, width } = card.getBoundingClientRect();
  const middle = view.screenMiddle;
  return width > 0.8 * stage.clientWidth ? { x: middle.x, y: top / 2 } : { x: left / 2, y: middle.y };
}

/** Opens a building's dossier, and brings the building into view. */
function visit(building) {
  choose(building);
  if (building) view.glideTo(view.framing(building.middle, freeMiddle(), Math.max(view.goal.scale, VISIT_PX_PER_UNIT)));
}

function visitNeighbour(step) {
  const index = buildings.indexOf(chosen ?? centralBuilding());
  visit(buildings.at((index + step) % buildings.length));
}

function tap(spot) {
  choose(buildingAt(spot));
  const { left, right, top, bottom } = card.getBoundingClientRect();
  const isCovered = spot.x >= left && spot.x <= right && spot.y >= top && spot.y <= bottom;
  if (chosen && isCovered) view.glide(spot, freeMiddle());
}

/** Visits the next building whose dossier holds some words, and says how many do. */
function find(words) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
  const wanted = plain(words);
  if (!wanted) return;
  const isNamed = (building) => plain(building.name) === wanted;
  const holds = ({ name, facts }) => [name, ...facts.map(([, value]) => value)].some((text) => plain(text).includes(wanted));
  const matches = buildings.filter(holds).sort((a, b) => isNamed(b) - isNamed(a));
  const index = (matches.indexOf(chosen) + 1) % matches.length;
  byId("found").textContent = matches.length ? `${index + 1} of ${matches.length}` : "None";
  if (matches.length) visit(matches[index]);
}

/** `light` is "day" or "night". */
function showLight(light) {
  if (light !== page.dataset.light) spareDrawing = sheet.replaceChild(spareDrawing, sheet.firstElementChild);
  page.dataset.light = light;
  for (const id of ["day", "night"]) byId(id).setAttribute("aria-pressed", id === light);
}

const zoom = (factor) => view.glide(view.screenMiddle, view.screenMiddle, factor);
const showAll = () => view.glideTo(view.whole());

function pan(right, down) {
  const middle = view.screenMiddle;
  view.glide({ x: middle.x + right * KEY_STEP_PX, y: middle.y + down * KEY_STEP_PX }, middle);
}

/** After these keys, the building in the middle is marked, for Enter to open. */
const VIEW_KEYS = {
  arrowleft: () => pan(-1, 0),
  arrowright: () => pan(1, 0),
  arrowup: () => pan(0, -1),
  arrowdown: () => pan(0, 1),
  "+": () => zoom(KEY_ZOOM),
  "=": () => zoom(KEY_ZOOM),
  "-": () => zoom(1 / KEY_ZOOM),
  0: showAll,
  home: showAll,
};
const OTHER_KEYS = {
  enter: () => choose(centralBuilding()),
  " ": () => choose(centralBuilding()),
  escape: () => choose(),
  pageup: () => visitNeighbour(-1),
  pagedown: () => visitNeighbour(1),
  n: () => showLight(page.dataset.light === "day" ? "night" : "day"),
  "/": () => byId("find").select(),
};
const BUTTONS = {
  day: () => showLight("day"),
  night: () => showLight("night"),
  "zoom-in": () => zoom(KEY_ZOOM),
  "zoom-out": () => zoom(1 / KEY_ZOOM),
  fit: showAll,
  previous: () => visitNeighbour(-1),
  next: () => visitNeighbour(1),
  close: () => choose(),
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === byId("find")) {
    if (key === "enter") find(event.target.value);
    if (key === "escape") stage.focus();
    return;
  }
  const pressesButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
  const action = VIEW_KEYS[key] ?? OTHER_KEYS[key];
  if (!action || pressesButton) return;
  event.preventDefault();
  action();
  if (key in VIEW_KEYS) hoverCentralBuilding();
});
// A tap that opens the dossier must not also click whatever then appears under the finger.
stage.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  stage.focus();
});
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
byId("find").addEventListener("input", () => (byId("found").textContent = ""));
addEventListener("resize", () => view.drag(view.screenMiddle, view.screenMiddle));
listenToPointers(view, { onHover: (spot) => hover(spot && buildingAt(spot), spot), onTap: tap });
showLight(page.dataset.light);
