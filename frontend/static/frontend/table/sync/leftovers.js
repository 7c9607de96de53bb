/** Sends the moves that tables were closed on, from whichever page is opened next. */

import { logInMark } from "../../site/client.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { recall, remember } from "../../site/storage.js";
import { Outbox } from "./outbox.js";
import { Server } from "./server.js";

/**
 * A deleted game and a lapsed log-in get the same answer. So the moves of a game that was not
 * found are kept for a while, and tried once after each log-in.
 */
const NOT_FOUND_KEY = "spider:not-found";
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const WHY = gettext("That game was deleted, or you are not logged in as its player.");

/**
 * @param {(news: string) => void} tell Hears of moves that the server did not take.
 * @param {string} [openGame] Its own table sends its moves.
 */
export async function sendLeftovers(tell, openGame) {
  /** @type {Record<string, {logIn: string, since: number}>} */
  const misses = recall(NOT_FOUND_KEY);
  const logIn = logInMark();
  for (const game of Outbox.games()) {
    const miss = misses[game];
    if (game === openGame) continue;
    if (miss?.logIn !== logIn) {
      const count = await send(new Outbox(game), new Server(game), tell);
      if (!count) continue;
      misses[game] = { logIn, since: miss?.since ?? Date.now() };
      const lost = ngettext(
        "%(count)s move from a game that you left could not be saved.",
        "%(count)s moves from a game that you left could not be saved.",
        count,
      );
      if (!miss) tell(`${lost} ${WHY}`);
    } else if (Date.now() > miss.since + KEPT_MS) new Outbox(game).discard();
  }
  const waiting = Outbox.games();
  remember(
    NOT_FOUND_KEY,
    Object.fromEntries(Object.entries(misses).filter(([game]) => waiting.has(game))),
  );
}

/**
 * One try. What is neither stored nor refused stays in the outbox.
 * @param {Outbox} outbox
 * @param {Server} server
 * @param {(news: string) => void} tell
 * @returns {Promise<number>} How many stay because the game was not found.
 */
async function send(outbox, server, tell) {
  const unsent = outbox.adopt();
  while (unsent.length) {
    const answer = await server.move(unsent[0]);
    if (answer.kind === "refused") {
      const lost = ngettext(
        "%(count)s move from a game that you left could not be played.",
        "%(count)s moves from a game that you left could not be played.",
        unsent.splice(0).length,
      );
      tell(`${lost} ${answer.detail}`);
    } else if (answer.kind !== "ok") {
      return answer.kind === "blocked" && answer.code === "not_found" ? unsent.length : 0;
    }
    unsent.shift();
    outbox.keep(unsent);
    // A move restarts the clock of a game that nobody is looking at.
    if (answer.kind === "ok" && !unsent.length && !answer.body.ends_at) {
      await server.pause(answer.body.clock_seq + 1, answer.body.seq);
    }
  }
  return 0;
}
