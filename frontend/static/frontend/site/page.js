/** Brings to life what any page may hold: the menu, fans of cards, times, a countdown. */

import { countDown, localiseTimes } from "./clock.js";
import { byId } from "./dom.js";
import { spread } from "./fans.js";
import { bindMenu } from "./menu.js";

for (const fan of document.querySelectorAll("div")) {
  if (fan.dataset.cards) spread(fan, fan.dataset.cards.split(" "));
}

localiseTimes();

bindMenu(byId("menu-button"), byId("site-nav"));

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.now) countDown(time, Date.parse(time.dataset.now));
}
