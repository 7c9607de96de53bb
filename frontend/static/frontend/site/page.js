/** Brings to life what any page may hold: the menu, fans of cards, times, drafts, unsent moves. */

import { sendLeftovers } from "../table/sync/leftovers.js";
import { byId } from "./dom.js";
import { keepDrafts } from "./drafts.js";
import { spread } from "./fans.js";
import { bindMenu } from "./menu.js";
import { showNotice } from "./notices.js";
import { countDown, localiseTimes } from "./times.js";

for (const fan of document.querySelectorAll("div")) {
  if (fan.dataset.cards) spread(fan, fan.dataset.cards.split(" "));
}

localiseTimes();

// A private site shows a visitor no menu.
const menu = document.getElementById("site-nav");
if (menu) bindMenu(byId("menu-button"), menu);

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.now) countDown(time, Date.parse(time.dataset.now));
}

keepDrafts();

sendLeftovers(showNotice);
