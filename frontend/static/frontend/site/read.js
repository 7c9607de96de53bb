/**
 * What the API answers to a GET, or null if it fails.
 * @template T
 * @param {string} route
 * @returns {Promise<T | null>}
 */
export function read(route) {
  return fetch(`/api/v1/${route}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
