/**
 * What a position holds, and how a move is written. Pure, and silent on what may be played.
 *
 * @typedef {{hidden: number, cards: string[]}} Column
 * @typedef {object} Position
 * @property {string} status
 * @property {number} seq
 * @property {number} score
 * @property {number} stock
 * @property {string[]} runs
 * @property {number} undos
 * @property {Column[]} columns
 * @typedef {{source: number, count: number, target: number}} Move Columns count from 0.
 * @typedef {number[][][]} Targets For each column and each card that can be lifted, last card
 *   first, the columns that would take it.
 */

export const RANKS = "A23456789TJQK";
export const COLUMNS = 10;
export const RUNS_TO_WIN = 8;
export const PACK = RANKS.length * RUNS_TO_WIN;
/** A card of a sealed deal that has turned up, but that the server has yet to name. */
export const UNKNOWN = "??";

const COLUMN_NAMES = "abcdefghij";

/**
 * @param {string} action
 * @returns {Move | null}
 */
export function parseMove(action) {
  const match = /^([a-j])(1[0-3]|[1-9])([a-j])$/.exec(action);
  if (!match) return null;
  const [source, target] = [match[1], match[3]].map((name) => COLUMN_NAMES.indexOf(name));
  return { source, count: Number(match[2]), target };
}

/** @param {Move} move */
export function writeMove({ source, count, target }) {
  return `${COLUMN_NAMES[source]}${count}${COLUMN_NAMES[target]}`;
}

/**
 * King first.
 * @param {string} suit
 */
export function fullRun(suit) {
  return [...RANKS].reverse().map((rank) => rank + suit);
}

/** @param {Position} position */
export function dealsLeft({ stock }) {
  return Math.ceil(stock / COLUMNS);
}

/** @param {Position} position */
export function faceDown({ columns }) {
  return columns.reduce((sum, { hidden }) => sum + hidden, 0);
}

/**
 * How many of its last cards form a run.
 * @param {Column} column
 */
export function runLength({ cards }) {
  if (!cards.length || cards.at(-1) === UNKNOWN) return 0;
  let first = cards.length - 1;
  while (first > 0 && continuesRun(cards[first], cards[first - 1])) first--;
  return cards.length - first;
}

/**
 * @param {string} card
 * @param {string} parent
 */
export function fitsOn(card, parent) {
  return RANKS.indexOf(parent[0]) === RANKS.indexOf(card[0]) + 1;
}

/**
 * @param {string} card
 * @param {string} parent
 */
function continuesRun(card, parent) {
  return card[1] === parent[1] && fitsOn(card, parent);
}

/**
 * Whether two positions would be drawn alike.
 * @param {Position} one
 * @param {Position} other
 */
export function isSame(one, other) {
  const [a, b] = [one, other].map(({ seq, status, stock, runs, columns }) =>
    JSON.stringify([seq, status, stock, runs, columns]),
  );
  return a === b;
}
