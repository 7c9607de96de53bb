/** Whose page this is, and what to say once they have been logged out. */

import { gettext } from "./i18n.js";
import { showNotice } from "./notices.js";

const LOG_IN = "/accounts/login/";
const KEY = "spider:last-account";

/** The username that this page was written for, or "" for a visitor. */
export const ACCOUNT = accountOn(document);

/** @param {Document} page */
export function accountOn(page) {
  return page.querySelector(".account-nav bdi")?.textContent ?? "";
}

/** With a link that leads through the log-in and back to this page. */
export function tellOfLogOut() {
  const news = gettext("You have been logged out.");
  if (location.pathname === LOG_IN) return showNotice(news);
  const href = `${LOG_IN}?next=${encodeURIComponent(location.pathname + location.search)}`;
  return showNotice(news, { href, textContent: gettext("Log in again") });
}

/** A leaderboard or a countdown may load its page again, and get a visitor's page or the log-in. */
function explainReload() {
  // The page for a failure of the site does not know who is here.
  if (document.querySelector(".account-nav:empty")) return;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "reload" && sessionStorage.getItem(KEY) && !ACCOUNT) tellOfLogOut();
  sessionStorage.setItem(KEY, ACCOUNT);
}

try {
  explainReload();
} catch {
  // Storage is blocked.
}
