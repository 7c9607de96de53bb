/** An ended ladder game among the house's, and what it did to the rating. Fills table/ladder-result.html. */

/** @import {Game} from "../sync/server.js" */
/** @import {LadderGame, Finisher} from "./result-words.js" */
import { levelName, resultOf } from "../../challenges/house.js";
import { Problem, request } from "../../site/client.js";
import { byId, part, write } from "../../site/dom.js";
import { ordinal } from "../../site/format.js";
import { ratingAfter, ratingNote } from "./result-words.js";

const FIRST_WAIT_MS = 400;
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
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.25, LONGEST_WAIT_MS)) {
    const ladderGame = await request(`/api/v1/games/${game.id}/ladder/`).catch((problem) => {
      if (!problem.isTransient) throw problem;
    });
    if (ladderGame?.status === "done") return ladderGame;
    write("ending-why", wait < LONGEST_WAIT_MS ? PLAYING : SLOW);
    await new Promise((resolve) => setTimeout(resolve, wait));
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
