// What part of the drawing the screen shows, and the gestures that change that. Points of the
// drawing are in its own units, centimetres; points of the screen are in CSS pixels.

const MAX_PX_PER_UNIT = 0.6;
/** Browsers do not paint a much wider element. */
const MAX_SHEET_PX = 100_000;
/** The drawing is stretched while the zoom changes, and painted again after this long at rest. */
const REPAINT_DELAY_MS = 150;
const GLIDE_MS = 240;
/** A press that moves less than this is a click or a tap. */
const TAP_SLOP_PX = 6;
const WHEEL_PX_PER_DOUBLING = 300;
/** A pinch on a touchpad comes as small turns of the wheel, with the control key down. */
const PINCH_PX_PER_DOUBLING = 70;
const WHEEL_LINE_PX = 30;

const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

class View {
  /** The point of the drawing in the middle of the screen, and the pixels to a unit. */
  now;
  /** Where a glide will end. At rest it is the same as `now`. */
  goal;
  #paintedScale;
  #repaintTimer;
  #glideFrame;

  /** `sheet` is the element that holds a drawing of these `bounds`, and `marks` a group over it. */
  constructor(stage, sheet, marks, bounds) {
    Object.assign(this, { stage, sheet, marks, bounds });
    this.jumpTo(this.whole());
  }

  get screenMiddle() {
    return { x: this.stage.clientWidth / 2, y: this.stage.clientHeight / 2 };
  }

  /** The framing that shows all of the drawing. */
  whole() {
    const { stage, bounds } = this;
    const scale = Math.min(stage.clientWidth / bounds.width, stage.clientHeight / bounds.height);
    return { ...middleOf(bounds), scale: Math.max(scale, Number.EPSILON) };
  }

  toScreen(point, { x, y, scale } = this.now) {
    const middle = this.screenMiddle;
    return { x: middle.x + (point.x - x) * scale, y: middle.y + (point.y - y) * scale };
  }

  toDrawing(spot, { x, y, scale } = this.now) {
    const middle = this.screenMiddle;
    return { x: x + (spot.x - middle.x) / scale, y: y + (spot.y - middle.y) / scale };
  }

  /** The framing that puts a point of the drawing at a spot of the screen, within the limits. */
  framing(point, spot, wantedScale) {
    const { bounds, screenMiddle } = this;
    const minScale = this.whole().scale;
    const maxScale = Math.min(MAX_PX_PER_UNIT, MAX_SHEET_PX / bounds.width);
    const scale = clamp(wantedScale, minScale, Math.max(minScale, maxScale));
    return {
      x: clamp(point.x - (spot.x - screenMiddle.x) / scale, bounds.x, bounds.x + bounds.width),
      y: clamp(point.y - (spot.y - screenMiddle.y) / scale, bounds.y, bounds.y + bounds.height),
      scale,
    };
  }

  /** Carries what is at one spot of the screen to another, and zooms about it by a factor. */
  drag(from, to, factor = 1) {
    this.jumpTo(this.framing(this.toDrawing(from), to, this.now.scale * factor));
  }

  /** The same smoothly, and from the end of any glide, so that quick presses of a key add up. */
  glide(from, to, factor = 1) {
    this.glideTo(this.framing(this.toDrawing(from, this.goal), to, this.goal.scale * factor));
  }

  jumpTo(framing) {
    cancelAnimationFrame(this.#glideFrame);
    this.goal = framing;
    this.#show(framing);
  }

  glideTo(goal) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jumpTo(goal);
    cancelAnimationFrame(this.#glideFrame);
    this.goal = goal;
    const start = this.now;
    const startMs = performance.now();
    const step = () => {
      const left = (1 - Math.min((performance.now() - startMs) / GLIDE_MS, 1)) ** 3;
      const blend = (to, from) => to + (from - to) * left;
      // The width that shows is blended, not the scale, so that a zoom's fixed point stays put.
      const scale = 1 / blend(1 / goal.scale, 1 / start.scale);
      this.#show({ x: blend(goal.x, start.x), y: blend(goal.y, start.y), scale });
      if (left > 0) this.#glideFrame = requestAnimationFrame(step);
    };
    step();
  }

  #show(framing) {
    this.now = framing;
    clearTimeout(this.#repaintTimer);
    // A sheet that shrinks far would have to be painted over a huge area at its old scale.
    const canStretch = framing.scale > this.#paintedScale / 3;
    if (canStretch) this.#repaintTimer = setTimeout(() => this.#repaint(), REPAINT_DELAY_MS);
    else this.#repaint();
    this.#place();
  }

  #repaint() {
    this.#paintedScale = this.now.scale;
    this.sheet.style.width = `${this.bounds.width * this.now.scale}px`;
    this.sheet.style.height = `${this.bounds.height * this.now.scale}px`;
    this.#place();
  }

  #place() {
    const { scale } = this.now;
    const corner = this.toScreen(this.bounds);
    // Whole pixels keep it sharp.
    const [x, y] = [corner.x, corner.y].map((px) => Math.round(px * devicePixelRatio) / devicePixelRatio);
    this.sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale / this.#paintedScale})`;
    this.marks.setAttribute("transform", `translate(${x} ${y}) scale(${scale}) translate(${-this.bounds.x} ${-this.bounds.y})`);
  }
}

/** Lets a mouse and fingers move a view. `onHover` gets a spot or nothing, and `onTap` a spot. */
function listenToPointers(view, { onHover, onTap }) {
  const { stage } = view;
  const spotOf = (event) => ({ x: event.clientX, y: event.clientY });
  /** Where each pointer that is down was last seen. */
  const pointers = new Map();
  let isTap = false;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, spotOf(event));
    isTap = pointers.size === 1;
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = spotOf(event);
    if (!from) return onHover(to);
    if (isTap && distance(from, to) < TAP_SLOP_PX) return;
    isTap = false;
    onHover();
    // In a pinch, what is under the other finger stays there.
    const other = [...pointers.values()].find((spot) => spot !== from);
    const halfway = (spot) => ({ x: (spot.x + other.x) / 2, y: (spot.y + other.y) / 2 });
    const gap = (spot) => Math.max(distance(spot, other), 1);
    if (other) view.drag(halfway(from), halfway(to), gap(to) / gap(from));
    else view.drag(from, to);
    pointers.set(event.pointerId, to);
  });
  stage.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && isTap) onTap(spotOf(event));
  });
  stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  stage.addEventListener("pointerleave", () => onHover());
  stage.addEventListener("dblclick", (event) => view.glide(spotOf(event), spotOf(event), 2));

  const zoomByWheel = (event) => {
    event.preventDefault();
    const turnedPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_LINE_PX;
    const doublings = -turnedPx / (event.ctrlKey ? PINCH_PX_PER_DOUBLING : WHEEL_PX_PER_DOUBLING);
    view.drag(spotOf(event), spotOf(event), 2 ** clamp(doublings, -1, 1));
  };
  stage.addEventListener("wheel", zoomByWheel, { passive: false });
}
