/** How a game compares with the computer players', by the server's `merit`. Pure. */

import { gettext, ngettext, pgettext } from "../site/i18n.js";

/**
 * @typedef {{won: boolean, runs: number, hidden: number, moves: number}} Outcome
 * @typedef {Outcome & {level: string, merit: number}} HouseGame
 * @typedef {Outcome & {place: number, level: string | null}} Finisher No level for the player.
 */

/** @type {Record<string, string>} */
const LEVELS = {
  novice: pgettext("computer player", "Novice"),
  club: pgettext("computer player", "Club"),
  expert: pgettext("computer player", "Expert"),
  master: pgettext("computer player", "Master"),
};

/** @param {string} level */
export function levelName(level) {
  return LEVELS[level];
}

/**
 * What ranks a game in a list: the main figure, and the one that breaks its ties.
 * @param {Outcome} outcome
 */
export function resultOf({ won, runs, hidden, moves }) {
  if (won) {
    return {
      result: gettext("Won"),
      detail: ngettext("in %(count)s move", "in %(count)s moves", moves),
    };
  }
  return {
    result: ngettext("%(count)s of 8 completed", "%(count)s of 8 completed", runs),
    detail: ngettext("%(count)s face down", "%(count)s face down", hidden),
  };
}

/**
 * Whether its mark goes above that row. A tie goes to the person.
 * @param {HouseGame} game
 * @param {{merit: number, assisted: boolean}} entry
 */
export function isAbove(game, entry) {
  return entry.assisted || game.merit > entry.merit;
}

/**
 * The one that did worst, of those that this game has not beaten.
 * @param {HouseGame[]} house Weakest level first.
 * @param {{merit: number, assisted: boolean} | null} mine
 * @returns {HouseGame | undefined}
 */
export function nextToBeat(house, mine) {
  const unbeaten = house.filter((game) => !mine || mine.assisted || game.merit >= mine.merit);
  return unbeaten.sort((one, other) => one.merit - other.merit)[0];
}

/**
 * Best first, as the server lists a rated game. Those who tie share a place, the player first.
 * @param {Outcome & {merit: number}} mine
 * @param {HouseGame[]} house Weakest level first.
 * @returns {Finisher[]}
 */
export function finishers(mine, house) {
  const all = [{ ...mine, level: null }, ...[...house].reverse()];
  return all
    .map((one) => ({ ...one, place: 1 + all.filter((other) => other.merit > one.merit).length }))
    .sort((one, other) => one.place - other.place);
}
