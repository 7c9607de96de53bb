/** What is left of a game once the stock is empty. Pure, and every search is bounded. */

/** @import {Move, Position} from "./position.js" */
import { faceDown, fitsOn, RANKS, runLength, UNKNOWN, writeMove } from "./position.js";
import { advance } from "./rules.js";

/** A search that meets more tables than this gives up, and claims nothing. */
const MOST_TABLES = 1000;

/**
 * Whether it is certain that no series of moves turns a card, completes a run or lifts a card off
 * one that it does not fit. Whatever can still be played then only shuffles cards to and fro.
 * @param {Position} position
 */
export function isDeadEnd(position, mostTables = MOST_TABLES) {
  if (!isLaidOut(position)) return false;
  const tables = new Map([[shape(position), position]]);
  for (const table of tables.values()) {
    for (const move of moves(table)) {
      if (isProgress(table, move)) return false;
      const next = advance(table, writeMove(move));
      const key = shape(next);
      if (!tables.has(key)) tables.set(key, next);
    }
    if (tables.size > mostTables) return false;
  }
  return true;
}

/**
 * The moves that win, if every card is face up and same-suit joins are all that it takes.
 * Each joins two runs, so no win is shorter.
 * @param {Position} position
 * @returns {string[] | null}
 */
export function lastJoins(position) {
  if (!isLaidOut(position) || faceDown(position)) return null;
  const tried = new Set();
  /** @type {(table: Position) => string[] | null} */
  const search = (table) => {
    if (table.status === "won") return [];
    const key = shape(table);
    if (tried.has(key) || tried.size > MOST_TABLES) return null;
    tried.add(key);
    for (const move of moves(table)) {
      const action = writeMove(move);
      const rest = isJoin(table, move) && search(advance(table, action));
      if (rest) return [action, ...rest];
    }
    return null;
  };
  return search(position);
}

/** @param {Position} position */
function isLaidOut({ status, stock, columns }) {
  return status === "playing" && !stock && !columns.some(({ cards }) => cards.includes(UNKNOWN));
}

/**
 * The same for tables that differ only in the order of their columns.
 * @param {Position} position
 */
function shape({ columns }) {
  return String(columns.map(({ hidden, cards }) => hidden + cards.join("")).sort());
}

/**
 * The legal moves. One empty column stands for them all.
 * @param {Position} position
 * @returns {Generator<Move>}
 */
export function* moves({ columns }) {
  const gap = columns.findIndex(({ cards }) => !cards.length);
  for (const [source, column] of columns.entries()) {
    for (let count = runLength(column); count > 0; count--) {
      const card = column.cards[column.cards.length - count];
      for (const [target, { cards }] of columns.entries()) {
        const parent = cards.at(-1);
        if (parent ? fitsOn(card, parent) : target === gap) yield { source, count, target };
      }
    }
  }
}

/**
 * @param {Position} position
 * @param {Move} move
 */
function isProgress({ columns }, { source, count, target }) {
  const { hidden, cards } = columns[source];
  const [lifted, parent] = [cards.slice(-count), cards.at(-count - 1)];
  if (parent ? !fitsOn(lifted[0], parent) : hidden) return true;
  return runLength({ hidden: 0, cards: [...columns[target].cards, ...lifted] }) === RANKS.length;
}

/**
 * @param {Position} position
 * @param {Move} move
 */
function isJoin({ columns }, { source, count, target }) {
  const [suit, parentSuit] = [source, target].map((column) => columns[column].cards.at(-1)?.[1]);
  return suit === parentSuit && count === runLength(columns[source]);
}
