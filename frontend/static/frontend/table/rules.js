/**
 * The rules, as far as a player's view can tell them. The server has the last word; these let
 * the page refuse or show an action without waiting for it. Pure: no DOM, clock or network.
 *
 * @typedef {{code: string, detail: string}} Refusal
 */

/** @import {Column, Move, Position, Targets} from "./position.js" */
import { gettext } from "../site/i18n.js";
import {
  COLUMNS,
  fitsOn,
  fullRun,
  PACK,
  parseMove,
  RANKS,
  RUNS_TO_WIN,
  runLength,
  UNKNOWN,
  writeMove,
} from "./position.js";

const STARTING_SCORE = 500;
const RUN_BONUS = 100;
const UNDO_LIMIT = 60;
/** How many cards are laid out at the start. @type {Record<string, number>} */
const TABLEAU_SIZES = { classic: 54, bicycle: 50 };

const REASONS = {
  malformed_action: gettext("That is not a move."),
  game_over: gettext("This game has ended."),
  not_movable: gettext("Only a run can move: face-up cards of one suit, in order."),
  does_not_fit: gettext(
    "A card goes on the next higher card, such as a 6 on a 7, or into an empty column.",
  ),
  stock_empty: gettext("The pile has no cards left to deal."),
  empty_column: gettext("Fill the empty column before you deal."),
  nothing_to_undo: gettext("There is nothing left to undo."),
  waiting: gettext("Please wait. The new cards have not arrived yet."),
};

/**
 * @param {keyof typeof REASONS} code
 * @returns {Refusal}
 */
export function refuse(code) {
  return { code, detail: REASONS[code] };
}

/**
 * Why `action` cannot be played, or null if it can.
 * @param {Position} position
 * @param {string} action
 * @returns {Refusal | null}
 */
export function refusal(position, action) {
  const move = parseMove(action);
  if (!move && action !== "deal" && action !== "undo") return refuse("malformed_action");
  if (position.status !== "playing") return refuse("game_over");
  if (move) return moveRefusal(position, move);
  if (action === "deal") return dealRefusal(position);
  return position.undos ? null : refuse("nothing_to_undo");
}

/**
 * The columns that would take the last `count` cards of `source`.
 * @param {Position} position
 * @param {number} source
 * @param {number} count
 */
function targets(position, source, count) {
  return [...position.columns.keys()].filter(
    (target) => !refusal(position, writeMove({ source, count, target })),
  );
}

/**
 * @param {Position} position
 * @returns {Targets}
 */
export function legalTargets(position) {
  return position.columns.map((column, source) =>
    Array.from({ length: runLength(column) }, (_, i) => targets(position, source, i + 1)),
  );
}

/**
 * Same suit first (the longest run of those), then any suit, then an empty column.
 * @param {Position} position
 * @param {number} source
 * @param {number} count
 * @returns {number | undefined}
 */
export function bestTarget(position, source, count) {
  const suit = position.columns[source].cards.at(-1)?.[1];
  const worth = (/** @type {number} */ target) => {
    const column = position.columns[target];
    if (!column.cards.length) return -RANKS.length - 1;
    // Another suit's run is buried by the move, so the shortest costs least.
    return column.cards.at(-1)?.[1] === suit ? runLength(column) : -runLength(column);
  };
  return targets(position, source, count).sort(
    (a, b) => worth(b) - worth(a) || Math.abs(a - source) - Math.abs(b - source),
  )[0];
}

/**
 * @param {string} rules
 * @param {string[]} pack In dealing order.
 * @returns {Position}
 */
export function opening(rules, pack) {
  const size = TABLEAU_SIZES[rules];
  const columns = Array.from({ length: COLUMNS }, (_, i) => {
    const hidden = Math.ceil((size - i) / COLUMNS) - 1;
    return { hidden, cards: [pack[i + COLUMNS * hidden]] };
  });
  const table = { stock: PACK - size, runs: [], undos: 0, columns };
  return { status: "playing", seq: 0, score: STARTING_SCORE, ...table };
}

/**
 * The position after a legal move or deal.
 * @param {Position} position
 * @param {string} action
 * @param {string[]} [pack] In dealing order. Without it, each card that turns up is UNKNOWN.
 * @returns {Position}
 */
export function advance(position, action, pack = []) {
  const columns = position.columns.map(({ hidden, cards }) => ({ hidden, cards: [...cards] }));
  const runs = [...position.runs];
  const move = parseMove(action);
  const dealt = move ? 0 : Math.min(COLUMNS, position.stock);
  if (move) columns[move.target].cards.push(...columns[move.source].cards.splice(-move.count));
  for (let i = 0; i < dealt; i++) columns[i].cards.push(pack[PACK - position.stock + i] ?? UNKNOWN);
  for (const [i, column] of columns.entries()) {
    if (runLength(column) === RANKS.length) runs.push(column.cards.splice(-RANKS.length)[0][1]);
    if (column.hidden && !column.cards.length) {
      column.hidden--;
      // A face-down card still lies where it was first laid.
      column.cards.push(pack[i + COLUMNS * column.hidden] ?? UNKNOWN);
    }
  }
  const table = { columns, runs, stock: position.stock - dealt };
  return following(position, table, Math.min(UNDO_LIMIT, position.undos + 1));
}

/**
 * The position after an undo.
 * @param {Position} position
 * @param {Position} earlier The position before the step that is taken back.
 */
export function takeBack(position, earlier) {
  return following(position, earlier, position.undos - 1);
}

/**
 * @param {Position} position
 * @param {Pick<Position, "columns" | "runs" | "stock">} table
 * @param {number} undos
 * @returns {Position}
 */
function following(position, { columns, runs, stock }, undos) {
  const seq = position.seq + 1;
  const won = runs.length === RUNS_TO_WIN;
  const score = Math.max(0, STARTING_SCORE - seq + RUN_BONUS * runs.length);
  const status = won ? "won" : "playing";
  return { status, seq, score, stock, runs, undos: won ? 0 : undos, columns };
}

/**
 * @param {Position} position
 * @param {Move} move
 */
function moveRefusal({ columns }, { source, count, target }) {
  const { cards } = columns[source];
  const parent = columns[target].cards.at(-1);
  if (!cards.length) {
    return { code: "not_movable", detail: gettext("That column has no cards to move.") };
  }
  if (cards.at(-1) === UNKNOWN) return refuse("waiting");
  if (count > runLength(columns[source])) return refuse("not_movable");
  if (parent === UNKNOWN) return refuse("waiting");
  if (source === target) {
    return { code: "does_not_fit", detail: gettext("Those cards are already in that column.") };
  }
  const fits = !parent || fitsOn(cards[cards.length - count], parent);
  return fits ? null : refuse("does_not_fit");
}

/** @param {Position} position */
function dealRefusal({ stock, columns }) {
  if (!stock) return refuse("stock_empty");
  const sizes = columns.map(({ hidden, cards }) => hidden + cards.length);
  const canFillColumns = sizes.reduce((sum, size) => sum + size) >= COLUMNS;
  if (canFillColumns && sizes.includes(0)) return refuse("empty_column");
  return columns.some(mayHaveLeft) ? refuse("waiting") : null;
}

/**
 * Whether unknown cards may have made this whole column a run, leaving it empty on the server.
 * @param {Column} column
 */
function mayHaveLeft({ hidden, cards }) {
  if (hidden || cards.length !== RANKS.length) return false;
  return fullRun(cards[0][1]).every((card, i) => cards[i] === card || cards[i] === UNKNOWN);
}
