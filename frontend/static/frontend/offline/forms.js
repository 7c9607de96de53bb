/** A form for free play deals in the browser. Any other says so if it lacks the network. */

import { gettext } from "../site/i18n.js";
import { startHere } from "./starting.js";
import { hasTable } from "./worker.js";

/** @param {(news: string) => unknown} tell */
export function bindForms(tell) {
  addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if ("freePlay" in form.dataset && hasTable()) {
      event.preventDefault();
      const { rules, suits } = Object.fromEntries(new FormData(form));
      if (!(await startHere({ rules: String(rules), suits: Number(suits) }))) form.submit();
    } else if (!navigator.onLine && !isOnThisMachine()) {
      event.preventDefault();
      tell(gettext("That needs the internet, and you are offline."));
    }
  });
}

/** A site on the player's own computer works with no network. */
function isOnThisMachine() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}
