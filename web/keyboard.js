// What the keys are called, and which of them are the browser's own.

/** Each key's code with what it types. @type {[string, string][]} */
let layout = [];

/**
 * Asks the browser what each key types. Only some browsers tell, and only to a secure page.
 * @returns {Promise<void>}
 */
export async function readLayout() {
  const layoutMap = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  layout = [...(layoutMap ?? [])];
}

/** @returns {string} JSON: a pair for each key, of its code and what it types */
export const keyboardLayout = () => JSON.stringify(layout);

/**
 * Whether a key press is one of the browser's shortcuts, such as those that reload, paste and go
 * back.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isBrowserShortcut({ key, ctrlKey, metaKey }) {
  const editsTextField = /^(a|Backspace)$/i.test(key);
  if (editsTextField) return false;
  if (metaKey) return key !== "Meta";
  return ctrlKey && /^[a-z0-9=+-]$/i.test(key);
}

/** Keeps the browser's shortcuts away from the canvas, which would swallow them. */
export function keepBrowserShortcuts() {
  const hideFromCanvas = (event) => {
    if (isBrowserShortcut(event)) event.stopPropagation();
  };
  addEventListener("keydown", hideFromCanvas, { capture: true });
}
