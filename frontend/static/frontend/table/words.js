/** The game in plain English, for messages and screen readers. Players count columns from 1. */

/** @import {Column, Move, Position} from "./position.js" */
import { plural } from "../site/format.js";
import {
  dealsLeft,
  faceDown,
  parseMove,
  RANKS,
  RUNS_TO_WIN,
  runLength,
  UNKNOWN,
} from "./position.js";

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** @param {string} card */
export function cardName(card) {
  return card === UNKNOWN ? "a card still turning" : `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;
}

/**
 * Like "9 to 6 of hearts".
 * @param {string[]} run
 */
export function runName(run) {
  const last = cardName(run[run.length - 1]);
  return run.length > 1 ? `${rankName(run[0])} to ${last}` : last;
}

/**
 * The playable end comes first, since a listener often needs no more.
 * @param {Column} column
 * @param {number} index
 */
export function describeColumn({ hidden, cards }, index) {
  const rest = [...cards];
  const parts = [];
  while (rest.length) parts.push(runName(rest.splice(-(runLength({ hidden, cards: rest }) || 1))));
  if (hidden) parts.push(`${hidden} face down`);
  return `Column ${index + 1}: ${parts.join(", on ") || "empty"}`;
}

/** @param {Position} position */
export function describeTable(position) {
  const ends = position.columns.map((column, i) => {
    const run = column.cards.slice(-(runLength(column) || 1));
    return `${i + 1}: ${run.length ? runName(run) : "empty"}.`;
  });
  const deals = plural(dealsLeft(position), "deal");
  const standing = `${runsDone(position)}. ${faceDown(position)} face down.`;
  return `${ends.join(" ")} ${deals} left. ${standing} Score ${position.score}.`;
}

/**
 * A legal move, like "9 of hearts from column 2 to column 5".
 * @param {Position} position
 * @param {Move} move
 */
export function describeMove({ columns }, { source, count, target }) {
  const run = runName(columns[source].cards.slice(-count));
  return `${run} from column ${source + 1} to column ${target + 1}`;
}

/**
 * What an action did, with the cards that it turned up and the runs that it completed.
 * @param {Position} before
 * @param {string} action
 * @param {Position} after
 */
export function describeStep(before, action, after) {
  if (action === "undo") return `Undone. ${describeTable(after)}`;
  const move = parseMove(action);
  const said = [move ? `Moved ${describeMove(before, move)}.` : "Dealt."];
  for (const suit of after.runs.slice(before.runs.length)) {
    said.push(`Run of ${SUIT_NAMES[suit]} complete.`);
  }
  if (!move) return [...said, describeTable(after)].join(" ");
  if (after.runs.length > before.runs.length) said.push(`${runsDone(after)}.`);
  after.columns.forEach(({ hidden, cards }, i) => {
    if (hidden < before.columns[i].hidden) {
      said.push(`Turned up ${cardName(cards[0])} in column ${i + 1}.`);
    } else if (!cards.length && before.columns[i].cards.length) {
      said.push(`Column ${i + 1} is empty.`);
    }
  });
  return said.join(" ");
}

/** @param {Position} position */
export function runsDone({ runs }) {
  return `${runs.length} of ${RUNS_TO_WIN} runs`;
}

/** @param {string} card */
function rankName(card) {
  return RANK_NAMES[RANKS.indexOf(card[0])];
}
