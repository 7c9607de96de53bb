/** Deals free play in the browser, so that it need not wait for the server, or have one. */

import { currentPlayer } from "../site/player.js";
import { opening } from "../table/rules.js";
import { shuffle } from "../table/shuffle.js";
import { forgetGame } from "../table/sync/kept-games.js";
import { OpenGame } from "../table/sync/open-game.js";
import { Outbox, START } from "../table/sync/outbox.js";
import { hasTable } from "./worker.js";

/** As in games/play/ids.py. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";
const ID_LENGTH = 20;
const SEED_LENGTH = 8;

const UNPLAYED = {
  kind: "practice",
  ranked: false,
  pure: true,
  inherited: 0,
  hints: 0,
  undos_used: 0,
  seconds: 0,
  offline: false,
  paused: false,
  clock_seq: 0,
  ends_at: null,
};

/** A second press must not deal a second game, until the player has come back. */
let isLeaving = false;
addEventListener("pageshow", () => {
  isLeaving = false;
});

/**
 * Deals a game and leaves for its table, which tells the server of it.
 * @param {{rules: string, suits: number, seed?: string | null, pack?: string[]}} deal
 *   With no `pack`, it is a random one.
 * @param {() => void} [leaving] Called once the game is dealt.
 * @returns {Promise<boolean>} False if this browser cannot, and the server must.
 */
export async function startHere({ rules, suits, seed = null, pack }, leaving) {
  if (!hasTable()) return false;
  if (isLeaving) return true;
  isLeaving = true;
  if (!pack) {
    seed = randomText(SEED_LENGTH);
    pack = await shuffle(seed, suits);
  }
  const [id, started_at] = [randomText(ID_LENGTH), new Date().toISOString()];
  const game = { ...UNPLAYED, ...opening(rules, pack), id, rules, suits, seed, started_at };
  const open = new OpenGame({ player: currentPlayer(), game, cards: pack.join(" "), actions: "" });
  isLeaving = open.keep() && new Outbox(id).keep([{ seq: 0, action: START, at: Date.now() }]);
  if (!isLeaving) {
    forgetGame(id);
    return false;
  }
  leaving?.();
  location.assign(localAddress(id));
  return true;
}

/**
 * Opens the browser's own copy of a game, which the server may not have yet.
 * @param {string} id
 */
export function localAddress(id) {
  return `/games/${id}/?local`;
}

/** @param {number} length */
function randomText(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
