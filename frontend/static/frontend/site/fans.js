import { drawBack, drawFace } from "../cards/faces.js";

const FACE_DOWN = "XX";

/**
 * Lays out cards for show.
 * @param {HTMLElement} fan
 * @param {string[]} cards
 */
export function spread(fan, cards) {
  for (const [index, card] of cards.entries()) {
    const holder = document.createElement("div");
    holder.dataset.card = card;
    holder.style.setProperty("--place", String(index - (cards.length - 1) / 2));
    holder.append(card === FACE_DOWN ? drawBack() : drawFace(card));
    fan.append(holder);
  }
}
