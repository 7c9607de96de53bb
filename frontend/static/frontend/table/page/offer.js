/** The strip under the cards, which offers a way to end a game that has nothing left to decide. */

import { byId, write } from "../../site/dom.js";
import { announce } from "./messages.js";

const WORDS = {
  joins: "Only same-suit joins are left. Finish plays them, and you win.",
  "dead-end": "No move from here turns a card or completes a run.",
  hintless: "The hint finds nothing useful to play.",
};
/** Making room for the strip would cut short the cards' flight, and a double tap could hit it. */
const SETTLE_MS = 600;

/** @typedef {keyof typeof WORDS} Offer */

/** @type {Offer | null} */
let current = null;
let timer = 0;

/**
 * @param {Offer | null} offer
 * @param {boolean} keepRoom The cards are leaving, and must not be laid out anew.
 */
export function showOffer(offer, keepRoom) {
  const strip = byId("offer");
  strip.classList.toggle("is-spent", keepRoom);
  if (!offer && !keepRoom) {
    strip.hidden = true;
    delete strip.dataset.offer;
  }
  if (offer === current) return;
  current = offer;
  clearTimeout(timer);
  if (!offer) return;
  strip.dataset.offer = offer;
  const show = () => {
    write("offer-words", WORDS[offer]);
    strip.hidden = false;
    announce(offer === "joins" ? WORDS.joins : `${WORDS[offer]} You can finish here.`);
  };
  timer = setTimeout(show, strip.hidden ? SETTLE_MS : 0);
}
