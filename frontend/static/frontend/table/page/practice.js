/** What a practice table offers besides playing. */

import { ask, byId } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
/** @import {Queue} from "../sync/queue.js" */
/** @import {Server} from "../sync/server.js" */
/** @import {Table} from "./table.js" */
import { startPractice, startRetry } from "../sync/server.js";
import { say } from "./messages.js";

/**
 * Leaves for a new game under the same rules, and resigns this one if it is under way.
 * @param {Table} table
 * @param {"same" | "random"} cards
 */
export async function startAnother(table, cards) {
  const { queue, server } = table;
  const underWay = queue.position.status === "playing" && queue.position.seq > 0;
  if (underWay && !(await ask("ask-leave"))) return;
  if (!(await table.isSaved())) return;
  const { rules, suits, seq } = queue.game;
  const started = await (cards === "same"
    ? restart(queue, server)
    : startPractice({ rules, suits }));
  if (started.kind !== "ok") return say(started.detail);
  if (underWay) await server.resign(seq);
  location.assign(new URL(`../${started.body.id}/`, location.href));
}

/**
 * @param {Queue} queue
 * @param {Server} server
 */
async function restart({ game: { rules, suits, seed } }, server) {
  const { challenge } = byId("ending").dataset;
  if (challenge) return startRetry(challenge);
  if (seed) return startPractice({ rules, suits, seed });
  // A deal typed in card by card has no seed, but its record holds the cards.
  const record = await server.record();
  return record.kind === "ok" ? startPractice({ rules, suits, cards: record.body.cards }) : record;
}

/** @param {string} path */
export async function copyLink(path) {
  const link = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    say(gettext("The link is copied. Anyone who opens it gets these cards."));
  } catch {
    // Browsers keep the clipboard from sites served over plain HTTP.
    say(gettext("Copy this link: %(link)s", { link }));
  }
}
