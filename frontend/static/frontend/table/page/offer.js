/** The notice that offers a way to end a game that has nothing left to decide. */

import { byId, write } from "../../site/dom.js";
import { gettext, pgettext } from "../../site/i18n.js";
import { announce } from "./messages.js";

const WORDS = {
  joins: gettext("Only easy moves are left. Press Finish to win."),
  "dead-end": gettext("No useful move is left."),
  hintless: gettext("The hint finds nothing useful to play."),
};
/** The cards land first, and the second half of a double tap cannot hit its button. */
const SETTLE_MS = 600;

/** @typedef {keyof typeof WORDS} Offer */

/** @type {Offer | null} */
let current = null;
let timer = 0;

/** @param {Offer | null} offer */
export function showOffer(offer) {
  if (offer === current) return;
  current = offer;
  clearTimeout(timer);
  const notice = byId("offer");
  notice.hidden = true;
  // The menu's button changes too, so that nobody gives up a game that is as good as won.
  const action = offer === "joins" ? pgettext("win", "Finish") : gettext("End game");
  for (const id of ["offer-action", "end-game"]) write(id, action);
  if (!offer) return;
  timer = setTimeout(() => {
    write("offer-words", WORDS[offer]);
    notice.hidden = false;
    announce(WORDS[offer]);
    if (offer !== "joins") announce(gettext("You can end the game here."));
  }, SETTLE_MS);
}
