/** Sends the moves that tables were closed on, from whichever page is opened next. */

import { logInMark } from "../../site/client.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { paced } from "../../site/pacing.js";
import { recall, remember } from "../../site/storage.js";
import { ownGames, tidyGames } from "./kept-games.js";
import { OpenGame } from "./open-game.js";
import { OpenLine } from "./open-line.js";
import { isAction, Outbox } from "./outbox.js";
import { Server } from "./server.js";

export const BRANCHED = gettext(
  "A game that you played offline also went on somewhere else. Both are kept, in your list of games.",
);
const RETRY_MS = 10_000;
const MOST_LINES = 10;

/**
 * A deleted game and a lapsed log-in get the same answer. So the moves of a game that was not
 * found are kept for a while, and tried once after each log-in.
 */
const NOT_FOUND_KEY = "spider:not-found";
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const WHY = gettext("That game was deleted, or you are not logged in as its player.");

/**
 * Now, and again for as long as the site is out of reach. The window hears "spider:saved".
 * @param {(news: string) => void} tell Hears of moves that the server did not take.
 * @param {() => string} [busyGame] Names a game whose own table is sending its moves.
 */
export function keepSendingLeftovers(tell, busyGame = () => "") {
  let timer = 0;
  const send = paced(0, async () => {
    clearTimeout(timer);
    await sendLeftovers(tell, busyGame);
    tidyGames();
    if (Outbox.games().size) timer = setTimeout(send, RETRY_MS);
  });
  tidyGames();
  send();
  addEventListener("online", send);
}

/**
 * @param {(news: string) => void} tell
 * @param {() => string} [busyGame]
 */
export async function sendLeftovers(tell, busyGame = () => "") {
  /** @type {Record<string, {logIn: string, since: number}>} */
  const misses = recall(NOT_FOUND_KEY);
  const logIn = logInMark();
  // Oldest first, so that the server lists them in the order in which they were begun.
  const begun = new Map(ownGames().map(({ game }) => [game.id, Date.parse(game.started_at)]));
  const games = [...Outbox.games()].sort((a, b) => (begun.get(a) ?? 0) - (begun.get(b) ?? 0));
  for (const game of games) {
    const miss = misses[game];
    if (game === busyGame()) continue;
    if (miss?.logIn !== logIn) {
      const count = await sendGame(game, tell);
      // If the network came back just now, a later game would overtake this one.
      if (count === null) break;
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
 * @param {string} game
 * @param {(news: string) => void} tell
 * @returns {Promise<number | null>} How many stay because the game was not found, or null if the
 *   site is out of reach.
 */
async function sendGame(game, tell) {
  // Each tab may have left a line of its own.
  for (let lines = 0; lines < MOST_LINES; lines++) {
    const [outbox, server, open] = [new Outbox(game), new Server(game), OpenGame.load(game)];
    // It waits for its own player to log in again.
    if (open && !open.isOwn) return 0;
    const unsent = open ? outbox.adoptLine() : outbox.adopt();
    if (!unsent.length) return 0;
    const line = open && new OpenLine(open, server, outbox, unsent);
    const answer = await (line ? sendOpen(line, tell) : sendSealed(unsent, server, outbox));
    if (answer.kind === "unreachable") return answer.retryAfterMs ? 0 : null;
    if (answer.kind === "blocked")
      return answer.code === "not_found" ? unsent.filter(isAction).length : 0;
    if (answer.kind === "refused") {
      const lost = ngettext(
        "%(count)s move from a game that you left could not be played.",
        "%(count)s moves from a game that you left could not be played.",
        unsent.filter(isAction).length,
      );
      tell(`${lost} ${answer.detail}`);
    }
    outbox.keep([]);
    if (answer.kind !== "ok") return 0;
    // A move restarts the clock of a game that nobody is looking at.
    const { ends_at, clock_seq, seq } = answer.body;
    if (!ends_at) await server.pause(clock_seq + 1, seq);
    globalThis.dispatchEvent?.(new Event("spider:saved"));
  }
  return 0;
}

/**
 * @param {OpenLine} line
 * @param {(news: string) => void} tell
 */
async function sendOpen(line, tell) {
  for (;;) {
    const { answer, isBranched } = await line.sendNext();
    if (isBranched) tell(BRANCHED);
    if (answer.kind !== "ok" || !line.unsent.length) return answer;
  }
}

/**
 * @param {import("./queue.js").Unsent[]} unsent
 * @param {Server} server
 * @param {Outbox} outbox
 */
async function sendSealed(unsent, server, outbox) {
  for (;;) {
    const answer = await server.move(unsent[0]);
    if (answer.kind !== "ok" || unsent.length === 1) return answer;
    unsent.shift();
    outbox.keep(unsent);
  }
}
