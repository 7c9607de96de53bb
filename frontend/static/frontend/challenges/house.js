/** How a game compares with the house's. Pure: no DOM or network. */

import { plural } from "../site/format.js";
import { RUNS_TO_WIN } from "../table/position.js";

/**
 * @typedef {{runs: number, hidden: number, moves: number}} Result
 * @typedef {Result & {level: string, won: boolean}} HouseGame
 */

/** @param {string} level */
export function levelName(level) {
  return level[0].toUpperCase() + level.slice(1);
}

/** @param {Result & {won: boolean}} game */
export function resultOf({ won, runs, hidden, moves }) {
  return won ? `won in ${plural(moves, "move")}` : `${plural(runs, "run")}, ${hidden} face down`;
}

/**
 * Sorts the better first, as a board does. The house has no clock, so time breaks no tie.
 * @param {Result} one
 * @param {Result} other
 */
export function byResult(one, other) {
  return other.runs - one.runs || one.hidden - other.hidden || one.moves - other.moves;
}

/**
 * Whether its mark goes above that row. A tie goes to the person.
 * @param {HouseGame} game
 * @param {Result & {assisted: boolean}} entry
 */
export function isAbove(game, entry) {
  return entry.assisted || byResult(game, entry) < 0;
}

/**
 * Names the strongest level beaten, and the nearest that was not.
 * @param {Result} mine
 * @param {HouseGame[]} house Weakest first.
 */
export function againstTheHouse(mine, house) {
  const beaten = house.filter((game) => byResult(mine, game) < 0);
  const [best, next] = [beaten.at(-1), house.filter((game) => !beaten.includes(game))];
  const nearest = next.sort((one, other) => byResult(other, one))[0];
  if (!nearest) return best ? `You beat the whole house, even ${levelName(best.level)}.` : "";
  const lead = leadOver(mine, nearest);
  if (!best) return `The nearest of the house is ${levelName(nearest.level)}, which ${lead}.`;
  return `You beat ${levelName(best.level)}, and ${levelName(nearest.level)} ${lead}.`;
}

/**
 * @param {Result} mine
 * @param {HouseGame} game At least as good.
 */
function leadOver(mine, { won, runs, hidden, moves }) {
  if (won && mine.runs < RUNS_TO_WIN) return "won";
  if (runs > mine.runs) return `made ${plural(runs - mine.runs, "more run")}`;
  if (hidden < mine.hidden) return `turned ${plural(mine.hidden - hidden, "more card")}`;
  return moves < mine.moves ? `took ${plural(mine.moves - moves, "move")} fewer` : "tied with you";
}
