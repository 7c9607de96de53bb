/**
 * The games that this browser keeps for playing offline. A sealed game is never among them.
 *
 * @typedef {object} Stored As frontend/views/open_games.py writes it.
 * @property {string} player Whose it is, as `currentPlayer` names them.
 * @property {Game} game As the server last showed it.
 * @property {string} cards
 * @property {string} actions Those that the server is known to have.
 * @typedef {Stored & {isOver: boolean, usedAt: number}} Kept
 */

/** @import {Game} from "./server.js" */
import { currentPlayer } from "../../site/player.js";
import { keysFrom, recall, remember } from "../../site/storage.js";
import { Outbox } from "./outbox.js";

const PREFIX = "spider:game:";
/** Besides every game that has something unsent. */
const MOST_KEPT = 5;

/** @param {string} id */
export function keptGame(id) {
  const kept = /** @type {Kept} */ (recall(PREFIX + id));
  const isSound = kept.game?.id === id && [kept.cards, kept.actions].every(isText);
  return isSound ? kept : null;
}

/**
 * @param {Kept} kept
 * @returns {boolean} Whether it would survive a reload.
 */
export function keepGame(kept) {
  return remember(PREFIX + kept.game.id, kept);
}

/** @param {string} id */
export function forgetGame(id) {
  remember(PREFIX + id, {});
}

/** The games that whoever is here now may see, latest first. */
export function ownGames() {
  return allGames().filter(isOwn);
}

/** @param {{player: string}} game A guest's belongs to whoever logs in next. */
export function isOwn({ player }) {
  return !player || player === currentPlayer();
}

/** Forgets what is old or somebody else's, unless the server has yet to get it. */
export function tidyGames() {
  const [waiting, player] = [Outbox.games(), currentPlayer()];
  const wanted = ownGames()
    .filter(({ isOver }, i) => !isOver || !i)
    .slice(0, MOST_KEPT)
    .map(({ game }) => game.id);
  for (const kept of allGames()) {
    const { id } = kept.game;
    if (!wanted.includes(id) && !waiting.has(id)) forgetGame(id);
    // Logging in gives a guest's games to the account.
    else if (player && !kept.player) keepGame({ ...kept, player });
  }
}

function allGames() {
  const found = keysFrom(PREFIX).flatMap((key) => keptGame(key.slice(PREFIX.length)) ?? []);
  return found.sort((a, b) => b.usedAt - a.usedAt);
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string";
}
