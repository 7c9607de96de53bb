/** Brings to life what any page may hold: fans of cards, times, drafts, unsent changes. */

import { bindForms } from "../offline/forms.js";
import { installWorker } from "../offline/worker.js";
import { keepSendingLeftovers } from "../table/sync/leftovers.js";
import { sendLeftoverSettings } from "../table/sync/unsent-settings.js";
import { keepDrafts } from "./drafts.js";
import { spread } from "./fans.js";
import { showNotice } from "./notices.js";
import { recallAccount } from "./player.js";
import { countDown, localiseTimes } from "./times.js";

for (const fan of document.querySelectorAll("div")) {
  if (fan.dataset.cards) spread(fan, fan.dataset.cards.split(" "));
}

localiseTimes();

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.now) countDown(time, Date.parse(time.dataset.now));
}

keepDrafts();

installWorker();
bindForms(showNotice);
// This forgets the last account's settings after a log-out.
recallAccount();
keepSendingLeftovers(showNotice);
sendLeftoverSettings(showNotice);
