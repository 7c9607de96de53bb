/** An ended ladder game among the house's, and what it did to the rating. Fills table/ladder-result.html. */

/** @import {Game} from "../sync/server.js" */
/** @import {LadderGame, Finisher} from "./result-words.js" */
import { levelName, resultOf } from "../../challenges/house.js";
import { Problem } from "../../site/client.js";
import { byId, part, write } from "../../site/dom.js";
import { ordinal } from "../../site/format.js";
import { readings } from "../sync/readings.js";
import { ratingAfter, ratingNote } from "./result-words.js";

const LONGEST_WAIT_MS = 5000;
const PLAYING = "The house is playing the same cards…";
const SLOW = "The house has yet to play. This game will be rated even if you leave.";

/**
 * @param {Game} game
 * @param {string} [player] Whose it is, unless the reader's.
 */
export async function showLadderResult(game, player) {
  if (game.seed) write("seed", game.seed);
  try {
    const ladderGame = await waitForHouse(game);
    const rows = byId("ladder-result-rows").querySelectorAll("tr");
    for (const [n, finisher] of ladderGame.order.entries()) {
      fillRow(rows[n], game, finisher, player);
    }
    if (ladderGame.annulled) write("ending-title", "Cut short");
    write("ending-rank", ratingAfter(ladderGame));
    write("ending-why", player ? "" : ratingNote(ladderGame));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    write("ending-why", problem.message);
  }
}

/**
 * @param {Game} game
 * @returns {Promise<LadderGame>}
 */
async function waitForHouse(game) {
  const ladderGames = readings(`/api/v1/games/${game.id}/ladder/`, LONGEST_WAIT_MS);
  for (;;) {
    const { answer, isSlow } = (await ladderGames.next()).value;
    if (answer?.status === "done") return answer;
    write("ending-why", isSlow ? SLOW : PLAYING);
  }
}

/**
 * @param {HTMLElement} row
 * @param {Game} game
 * @param {Finisher} finisher
 * @param {string} [player]
 */
function fillRow(row, game, finisher, player) {
  const { place, level } = finisher;
  part(row, "place").textContent = ordinal(place);
  part(row, "name").textContent = level ? levelName(level) : (player ?? "You");
  part(row, "result").textContent = resultOf(finisher);
  if (level) part(row, "name").setAttribute("href", `/games/${game.id}/house/${level}/`);
  row.classList.toggle("is-player", !level);
}
