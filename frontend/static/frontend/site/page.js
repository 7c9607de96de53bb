/** Brings to life what any page may hold: the menu, fans of cards, local times, a countdown, forms. */

import { countDown, localiseTimes } from "./clock.js";
import { byId } from "./dom.js";
import { spread } from "./fans.js";
import { bindMenu } from "./menu.js";

const RESUBMIT_MS = 8000;

for (const fan of document.querySelectorAll("div")) {
  if (fan.dataset.cards) spread(fan, fan.dataset.cards.split(" "));
}

localiseTimes();

bindMenu(byId("menu-button"), byId("site-nav"));

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.now) countDown(time, Date.parse(time.dataset.now));
}

// A second press would drop the answer to the first, and with it a new account's log-in.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, RESUBMIT_MS);
  addEventListener("pagehide", release);
});
