/** What a league's page and its owner's page both do while they are open. */

import { byId } from "../site/dom.js";
import { keepFresh } from "../site/fresh.js";
import { bindSharing } from "../site/share.js";
import { rememberName } from "./names.js";

/** Not every change reaches a leaderboard, and not every page has one. */
const POLL_MS = 30_000;

/**
 * @param {number} restMs Between two readings of the page.
 * @returns {() => void} For whenever the page may have changed.
 */
export function followLeague(restMs) {
  const refresh = keepFresh(restMs);
  setInterval(refresh, Math.max(POLL_MS, 2 * restMs));
  document.addEventListener("visibilitychange", refresh);

  const heading = byId("league-name");
  const remember = () => rememberName(heading.dataset.league, nameOnPage());
  remember();
  heading.addEventListener("fresh", remember);

  bindSharing();
  // "Copied" is no longer true of a text that has changed.
  for (const text of document.querySelectorAll(".share-text")) {
    text.addEventListener("fresh", () => byId(`${text.id}-status`).replaceChildren());
  }
  return refresh;
}

export function nameOnPage() {
  return byId("league-name").querySelector("bdi")?.textContent ?? "";
}
