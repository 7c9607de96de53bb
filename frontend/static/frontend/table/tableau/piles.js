/** Decides which card on the screen plays which part in a new position. Pure. */

/** @import {Position} from "../position.js" */
import { COLUMNS, fullRun, UNKNOWN } from "../position.js";

/** Piles 0 to 9 are the columns. */
export const STOCK = COLUMNS;
export const RUNS = COLUMNS + 1;

/**
 * All 104 cards by pile, most buried first, with null for a card that shows its back.
 * @param {Position} position
 * @returns {(string | null)[][]}
 */
export function faces({ columns, stock, runs }) {
  const backs = (/** @type {number} */ count) => Array(count).fill(null);
  return [
    ...columns.map(({ hidden, cards }) => [
      ...backs(hidden),
      ...cards.map((card) => (card === UNKNOWN ? null : card)),
    ]),
    backs(stock),
    runs.flatMap(fullRun),
  ];
}

/**
 * Cards stay where they can. The others go where their face is wanted, which for two positions
 * one action apart is where the action took them.
 * @template {{face: string | null}} Card
 * @param {Card[][]} piles
 * @param {(string | null)[][]} wanted
 * @returns {{piles: Card[][], moved: Set<Card>}}
 */
export function rearrange(piles, wanted) {
  const kept = piles.map((pile, p) => {
    const differs = pile.findIndex(
      ({ face }, i) => i >= wanted[p].length || (face && wanted[p][i] && face !== wanted[p][i]),
    );
    return differs < 0 ? pile.length : differs;
  });
  // The stock gives up its top card first.
  const loose = piles.flatMap((pile, p) =>
    p === STOCK ? pile.slice(kept[p]).reverse() : pile.slice(kept[p]),
  );
  const moved = new Set(loose);
  const take = (/** @type {string | null} */ face) => {
    const found = loose.findIndex((card) => card.face === face);
    return found < 0 ? undefined : loose.splice(found, 1)[0];
  };
  const matched = wanted.map((pile, p) =>
    pile.map((face, i) => (i < kept[p] ? piles[p][i] : face ? take(face) : undefined)),
  );
  const any = () => /** @type {Card} */ (loose.shift());
  return { piles: matched.map((pile) => pile.map((card) => card ?? any())), moved };
}
