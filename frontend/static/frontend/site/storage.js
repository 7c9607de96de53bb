/** Small records in the browser's storage, which may be blocked, full or damaged. */

/**
 * @param {string} key
 * @returns {Record<string, any>} Empty if there is none to be had.
 */
export function recall(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} record An empty one leaves nothing behind.
 * @returns {boolean} False if it lasts only as long as the page.
 */
export function remember(key, record) {
  try {
    if (Object.keys(record).length) localStorage.setItem(key, JSON.stringify(record));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {string | undefined} name */
export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
}
