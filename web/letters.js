// Letters that the program's own fonts lack, drawn in the browser's.

/** A letter is cut off beyond this width. */
const MAX_WIDTH_EM = 4;
/** A little under an em, so that no stroke is cut off. */
const FONT_SIZE_EM = 0.94;
const CHANNELS = 4;
const ALPHA_CHANNEL = 3;

/**
 * Rasterises one letter.
 * @param {string} letter
 * @param {number} heightPx the height of the em
 * @param {number} baselinePx measured from the top
 * @returns {Uint8Array} how much of each pixel it covers, in rows as long as the letter is wide
 */
export function drawLetter(letter, heightPx, baselinePx) {
  const maxWidthPx = MAX_WIDTH_EM * heightPx;
  const canvas = new OffscreenCanvas(maxWidthPx, heightPx);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.font = `${FONT_SIZE_EM * heightPx}px system-ui, sans-serif`;
  const widthPx = Math.min(Math.ceil(context.measureText(letter).width), maxWidthPx);
  if (widthPx === 0) return new Uint8Array();

  context.fillText(letter, 0, baselinePx);
  const rgba = context.getImageData(0, 0, widthPx, heightPx).data;
  return Uint8Array.from(rgba.filter((_, index) => index % CHANNELS === ALPHA_CHANNEL));
}
