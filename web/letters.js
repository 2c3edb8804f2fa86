// Letters that the program's own fonts lack, drawn in the browser's.

/**
 * @param {string} letter
 * @param {number} height in pixels, of the em
 * @param {number} baseline in pixels from the top
 * @returns {Uint8Array} how much of each pixel it covers, in rows that are as long as the letter is wide
 */
export function drawLetter(letter, height, baseline) {
  const pen = new OffscreenCanvas(4 * height, height).getContext("2d", { willReadFrequently: true });
  // A little under an em, so that no stroke is cut off.
  pen.font = `${0.94 * height}px system-ui, sans-serif`;
  const width = Math.min(Math.ceil(pen.measureText(letter).width), 4 * height);
  if (width === 0) return new Uint8Array();
  pen.fillText(letter, 0, baseline);
  return Uint8Array.from(pen.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3));
}
