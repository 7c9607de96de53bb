/** The order in which cards set off, when several move at once. */

/** @import {Card} from "./card.js" */

/** The pause between cards that set off one by one, in milliseconds. */
export const STAGGER = { opening: 11, deal: 32, run: 28, victory: 7 };

/**
 * @param {Card[]} cards
 * @param {number} pause
 */
export function stagger(cards, pause) {
  return new Map(cards.map((card, i) => [card, i * pause]));
}

/**
 * The chosen cards in the order that a dealer would lay them.
 * @param {Card[][]} columns
 * @param {(card: Card) => boolean} chosen
 */
export function inRows(columns, chosen) {
  return columns
    .flatMap((column) => column.filter(chosen).map((card, row) => ({ card, row })))
    .sort((a, b) => a.row - b.row)
    .map(({ card }) => card);
}
