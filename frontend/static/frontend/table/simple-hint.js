/**
 * A hint for when the server's planner is out of reach. It looks one move ahead, at the face-up
 * cards alone, and following it never leads round in a circle. Pure.
 */

/** @import {Column, Move, Position} from "./position.js" */
import { moves } from "./endgame.js";
import { fitsOn, RANKS, runLength, writeMove } from "./position.js";
import { refusal } from "./rules.js";

const WORTH = { completes: 100, turns: 40, empties: 30, uncovers: 20, joins: 10, usesGap: -19 };

/**
 * @param {Position} position
 * @returns {string | null}
 */
export function simpleHint(position) {
  const choices = [...moves(position)].map((move) => ({ move, worth: worthOf(position, move) }));
  const [best] = choices.sort((a, b) => b.worth - a.worth);
  if (best?.worth > 0) return writeMove(best.move);
  const refused = refusal(position, "deal");
  if (refused?.code !== "empty_column") return refused ? null : "deal";
  const { columns } = position;
  const filler = choices.find(({ move: { source, count, target } }) => {
    const { hidden, cards } = columns[source];
    return !columns[target].cards.length && count < hidden + cards.length;
  });
  return filler ? writeMove(filler.move) : null;
}

/**
 * @param {Position} position
 * @param {Move} move
 */
function worthOf({ columns, stock }, { source, count, target }) {
  const [from, to] = [columns[source], columns[target]];
  const joined = runLength({ hidden: 0, cards: [...to.cards, ...from.cards.slice(-count)] });
  if (joined === RANKS.length) return WORTH.completes;
  if (count < runLength(from)) return 0;
  const joins = joined > count ? WORTH.joins + joined : 0;
  if (isInTheWay(from)) {
    const frees = count === from.cards.length ? WORTH.turns : WORTH.uncovers;
    return frees + (to.cards.length ? joins : WORTH.usesGap);
  }
  if (count < from.cards.length || !to.cards.length) return joins;
  // An empty column with no use would only have to be filled again, before the deal.
  const hasUse = columns.some((column, i) => i !== target && isInTheWay(column));
  if (hasUse) return WORTH.empties + joins;
  return stock ? 0 : joins;
}

/**
 * Whether its last run lies on a face-down card, or on one that it does not fit.
 * @param {Column} column
 */
function isInTheWay(column) {
  const { hidden, cards } = column;
  const first = cards.length - runLength(column);
  return first ? !fitsOn(cards[first], cards[first - 1]) : hidden > 0;
}
