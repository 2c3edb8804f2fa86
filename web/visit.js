// What this tab remembers across a reload, and its warning before changes are lost.

const VISIT = "isolario.visit";
let hasUnsavedWork = false;

/** @param {string} visit JSON @param {boolean} isUnsaved whether leaving now would lose something */
export function remember(visit, isUnsaved) {
  hasUnsavedWork = isUnsaved;
  try {
    sessionStorage.setItem(VISIT, visit);
  } catch {
    // With no storage there is no save to resume from, and the warning is all that can be done.
  }
}

/** What was last remembered, if the page has been reloaded or gone back to. @returns {string | undefined} */
export function recall() {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return undefined;
  try {
    return sessionStorage.getItem(VISIT) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Has the browser ask before the page is left with work that is not saved. */
export function guard() {
  addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());
}
