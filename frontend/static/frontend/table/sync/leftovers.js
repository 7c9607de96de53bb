/** Sends the moves that tables were closed on, from whichever page is opened next. */

import { plural } from "../../site/format.js";
import { Outbox } from "./outbox.js";
import { Server } from "./server.js";

/**
 * @param {(news: string) => void} tell Hears of moves that the server refused.
 * @param {string} [openGame] Its own table sends its moves.
 */
export async function sendLeftovers(tell, openGame) {
  for (const game of Outbox.games()) {
    if (game !== openGame) await send(new Outbox(game), new Server(game), tell);
  }
}

/**
 * One try. What is neither stored nor refused waits for the next page.
 * @param {Outbox} outbox
 * @param {Server} server
 * @param {(news: string) => void} tell
 */
async function send(outbox, server, tell) {
  const unsent = outbox.adopt();
  while (unsent.length) {
    const answer = await server.move(unsent[0]);
    if (answer.kind === "refused") {
      const moves = plural(unsent.splice(0).length, "move");
      tell(`${moves} from a table that you left could not be played. ${answer.detail}`);
    } else if (answer.kind !== "ok") return;
    unsent.shift();
    outbox.keep(unsent);
    // A move restarts the clock of a game that nobody is looking at.
    if (answer.kind === "ok" && !unsent.length && !answer.body.ends_at) {
      await server.pause(answer.body.clock_seq + 1, answer.body.seq);
    }
  }
}
