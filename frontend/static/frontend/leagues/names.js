/** The site keeps nothing of a closed league, so only a tab that showed it still knows its name. */

const PREFIX = "spider:league:";

/**
 * @param {string | undefined} league Its id.
 * @param {string} name
 */
export function rememberName(league, name) {
  try {
    sessionStorage.setItem(PREFIX + league, name);
  } catch {
    // Storage is blocked.
  }
}

/** @param {string | undefined} league Its id. */
export function recallName(league) {
  try {
    return sessionStorage.getItem(PREFIX + league);
  } catch {
    return null;
  }
}
