/**
 * Whose browser this is, for the pages that the server did not write for them.
 *
 * @typedef {{player: string, name: string, chosen: Record<string, any>}} Account
 */

import { cookie, recall, remember } from "./storage.js";

const KEY = "spider:account";

/** A label for whoever is logged in, or "" for a guest. A log-out clears it at once. */
export function currentPlayer() {
  return cookie(document.documentElement.dataset.playerCookie);
}

/** @param {Account} account */
export function rememberAccount(account) {
  remember(KEY, account);
}

/** @returns {Account | null} Null once they have logged out, when it is also forgotten. */
export function recallAccount() {
  const account = /** @type {Account} */ (recall(KEY));
  if (account.player && account.player === currentPlayer()) return account;
  remember(KEY, {});
  return null;
}
