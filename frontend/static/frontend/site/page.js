/** Brings to life what any page may hold: fans of cards, local times and a countdown. */

import { countDown, localiseTimes } from "./clock.js";
import { spread } from "./fans.js";

for (const fan of document.querySelectorAll("div")) {
  if (fan.dataset.cards) spread(fan, fan.dataset.cards.split(" "));
}

localiseTimes();

// The menu's links return to the header on a wide screen, where an open menu would cover it.
matchMedia("(width >= 68rem)").addEventListener("change", () => {
  document.getElementById("site-nav")?.togglePopover(false);
});

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.now) countDown(time, Date.parse(time.dataset.now));
}
