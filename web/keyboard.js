// What the keys are called, and which of them are the browser's own.

/** Each key's code with what it types. @type {[string, string][]} */
let layout = [];

/** Only some browsers tell, and only to a secure page. @returns {Promise<void>} */
export async function readLayout() {
  const keys = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  layout = [...(keys ?? [])];
}

/** @returns {string} JSON */
export const keyboardLayout = () => JSON.stringify(layout);

/** The canvas would swallow the browser's shortcuts, such as those that reload, paste and go back. */
export function spareShortcuts() {
  const isForBrowser = ({ key, ctrlKey, metaKey }) => {
    // These two edit the text in a field.
    if (/^(a|Backspace)$/i.test(key)) return false;
    return metaKey ? key !== "Meta" : ctrlKey && /^[a-z0-9=+-]$/i.test(key);
  };
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), { capture: true });
}
