/** What a seed deals, exactly as games/engine/shuffle.py says. Pure. */

import { PACK, RANKS } from "./position.js";

const SUITS = "SHDC";

/**
 * Browsers offer the hash only on https and localhost, as they do the service worker.
 * @param {string} seed
 * @param {number} suits
 * @returns {Promise<string[]>} The pack in dealing order.
 */
export async function shuffle(seed, suits) {
  const pack = Array.from({ length: PACK }, async (_, i) => ({
    card: RANKS[i % RANKS.length] + SUITS[Math.floor(i / RANKS.length) % suits],
    key: await sha256(`${seed}:${i}`),
  }));
  return (await Promise.all(pack)).sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ card }) => card);
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return String.fromCharCode(...new Uint8Array(digest));
}
