/** Starts an exercise: one move, in a position of the player's own game. */

import { request } from "../site/client.js";
import { byId, given } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { parseMove } from "../table/position.js";
import { describeMove } from "../table/words.js";
import { offer, TaskTable, tell } from "./task-table.js";

/** @type {{url: string, position: import("../table/position.js").Position, played: string}} */
const exercise = given("exercise");
const table = new TaskTable(exercise.position, {
  mayDeal: true,
  played: () => send(table.line[0]),
});
const playedMove = parseMove(exercise.played);
tell(
  playedMove
    ? gettext("In the game, you moved the %(move)s.", {
        move: describeMove(exercise.position, playedMove),
      })
    : gettext("In the game, you dealt new cards."),
);

/** @param {string | null} action */
async function send(action) {
  table.isOver = true;
  offer();
  try {
    showResult(action, await request(exercise.url, { action }));
  } catch (problem) {
    startAgain();
    tell(/** @type {Error} */ (problem).message);
  }
}

/**
 * @param {string | null} action
 * @param {{solved: boolean, solution: string, due_at: string | null}} result
 */
function showResult(action, { solved, solution, due_at }) {
  const words = [];
  if (solved) words.push(gettext("Yes, that is better than the move in your game."));
  else {
    if (action === exercise.played) words.push(gettext("That is the move from your game."));
    else if (action) words.push(gettext("There is a better move."));
    table.show([]);
    words.push(gettext("The coach says: %(move)s", { move: table.pointOut(solution) }));
  }
  if (due_at) words.push(gettext("You will see this one again in a few days."));
  byId("task").hidden = true;
  offer("why", "onward");
  tell(words.join(" "));
}

function startAgain() {
  table.show([]);
  table.isOver = false;
  offer("give-up");
}

byId("give-up").addEventListener("click", () => send(null));
