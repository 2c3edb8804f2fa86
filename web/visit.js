// What this tab remembers across a reload, and its warning before changes are lost.

const VISIT_KEY = "isolario.visit";
let hasUnsavedWork = false;

/**
 * Stores the state of the visit for a reload of this tab.
 * @param {string} visitJson
 * @param {boolean} isUnsaved whether leaving now would lose something
 */
export function remember(visitJson, isUnsaved) {
  hasUnsavedWork = isUnsaved;
  try {
    sessionStorage.setItem(VISIT_KEY, visitJson);
  } catch {
    // With no storage there is no save to resume from, and the warning is all that can be done.
  }
}

/**
 * Gives what was last remembered, if the page has been reloaded or gone back to.
 * @returns {string | undefined}
 */
export function recall() {
  const [navigation] = performance.getEntriesByType("navigation");
  const isFreshVisit = navigation?.type === "navigate";
  if (isFreshVisit) return undefined;
  try {
    return sessionStorage.getItem(VISIT_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Has the browser ask before the page is left with work that is not saved. */
export function warnBeforeLosingWork() {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });
}
