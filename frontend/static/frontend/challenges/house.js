/** How a game compares with the house's, by the server's `merit`. Pure: no DOM or network. */

import { plural } from "../site/format.js";
import { RUNS_TO_WIN } from "../table/position.js";

/**
 * @typedef {{runs: number, hidden: number, moves: number, merit: number}} Result
 * @typedef {Result & {level: string, won: boolean}} HouseGame
 */

/** @param {string} level */
export function levelName(level) {
  return level[0].toUpperCase() + level.slice(1);
}

/** @param {Omit<Result, "merit"> & {won: boolean}} game */
export function resultOf({ won, runs, hidden, moves }) {
  return won ? `won in ${plural(moves, "move")}` : `${plural(runs, "run")}, ${hidden} face down`;
}

/**
 * Whether its mark goes above that row. A tie goes to the person.
 * @param {HouseGame} game
 * @param {Result & {assisted: boolean}} entry
 */
export function isAbove(game, entry) {
  return entry.assisted || game.merit > entry.merit;
}

/**
 * Names the strongest level beaten, and the nearest that was not.
 * @param {Result} mine
 * @param {HouseGame[]} house Weakest first.
 */
export function againstTheHouse(mine, house) {
  const beaten = house.filter((game) => mine.merit > game.merit);
  const [best, next] = [beaten.at(-1), house.filter((game) => !beaten.includes(game))];
  const nearest = next.sort((one, other) => one.merit - other.merit)[0];
  if (!nearest) return best ? `You beat the whole house, even ${levelName(best.level)}.` : "";
  const lead = leadOver(mine, nearest);
  if (!best) return `The nearest of the house is ${levelName(nearest.level)}, which ${lead}.`;
  return `You beat ${levelName(best.level)}, and ${levelName(nearest.level)} ${lead}.`;
}

/**
 * @param {Result} mine
 * @param {HouseGame} game At least as good.
 */
function leadOver(mine, { won, runs, hidden, moves, merit }) {
  if (merit === mine.merit) return "tied with you";
  if (won && mine.runs < RUNS_TO_WIN) return "won";
  if (runs > mine.runs) return `made ${plural(runs - mine.runs, "more run")}`;
  if (hidden < mine.hidden) return `turned ${plural(mine.hidden - hidden, "more card")}`;
  return `took ${plural(mine.moves - moves, "move")} fewer`;
}
