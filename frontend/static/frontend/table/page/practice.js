/** What a practice table offers besides playing. */

import { startHere } from "../../offline/starting.js";
import { ask, byId } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
/** @import {Queue} from "../sync/queue.js" */
/** @import {Game} from "../sync/server.js" */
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
  if (await startInBrowser(table, cards, underWay)) return;
  if (!(await table.isSaved())) return;
  const { rules, suits, seq } = queue.game;
  const started = await (cards === "same" ? restart(queue) : startPractice({ rules, suits }));
  if (started.kind !== "ok") return say(started.detail);
  if (underWay) await server.resign(seq);
  location.assign(new URL(`../${started.body.id}/`, location.href));
}

/**
 * Only the server can end a sealed game, or start another on a challenge's cards.
 * @param {Table} table
 * @param {"same" | "random"} cards
 * @param {boolean} underWay
 */
async function startInBrowser(table, cards, underWay) {
  const { open, game } = table.queue;
  const isSame = cards === "same";
  if ((!open && (underWay || isSame)) || (isSame && byId("ending").dataset.challenge)) return false;
  const { rules, suits, seed } = game;
  const deal = isSame ? { rules, suits, seed, pack: open?.pack } : { rules, suits };
  return startHere(deal, () => underWay && table.abandon());
}

/**
 * @param {Queue} queue
 */
function restart({ game: { rules, suits, seed }, open }) {
  const { challenge } = byId("ending").dataset;
  if (challenge) return startRetry(challenge);
  // A deal that was typed in card by card has no seed.
  return startPractice({ rules, suits, ...(seed ? { seed } : { cards: open?.pack.join(" ") }) });
}

/** @param {Game} game */
export async function copyLink({ rules, suits, seed }) {
  const query = new URLSearchParams({ rules, suits: String(suits), seed: seed ?? "" });
  const link = `${location.origin}/practice/?${query}`;
  try {
    await navigator.clipboard.writeText(link);
    say(gettext("The link is copied. Anyone who opens it gets these cards."));
  } catch {
    // Browsers keep the clipboard from sites served over plain HTTP.
    say(gettext("Copy this link: %(link)s", { link }));
  }
}
