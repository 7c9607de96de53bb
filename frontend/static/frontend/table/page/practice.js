/** What a practice table offers besides playing. */

import { ask } from "../../site/dom.js";
/** @import {Queue} from "../sync/queue.js" */
/** @import {Server} from "../sync/server.js" */
import { startPractice } from "../sync/server.js";
import { say } from "./messages.js";

/**
 * Leaves for a new game under the same rules, and resigns this one if it is under way.
 * @param {Queue} queue
 * @param {Server} server
 * @param {"same" | "random"} cards
 */
export async function startAnother(queue, server, cards) {
  const underWay = queue.position.status === "playing" && queue.position.seq > 0;
  if (underWay && !(await ask("ask-leave"))) return;
  await queue.flush();
  const { rules, suits, seed } = queue.game;
  /** @type {object} */
  let deal = cards === "same" ? { rules, suits, seed } : { rules, suits };
  if (cards === "same" && !seed) {
    // A deal typed in card by card has no seed, but its record holds the cards.
    const record = await server.record();
    if (record.kind !== "ok") return say(record.detail);
    deal = { rules, suits, cards: record.body.cards };
  }
  const started = await startPractice(deal);
  if (started.kind !== "ok") return say(started.detail);
  if (underWay) await server.resign();
  location.assign(new URL(`../${started.body.id}/`, location.href));
}

/** @param {string} path */
export async function copyLink(path) {
  const link = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    say("Link copied. It opens this same deal for anyone.");
  } catch {
    // Browsers keep the clipboard from sites served over plain HTTP.
    say(`Copy this link: ${link}`);
  }
}
