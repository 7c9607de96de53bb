/**
 * The token for the X-CSRFToken header. Read it for each request: logging in replaces it, perhaps
 * in another tab.
 * @returns {string}
 */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}
