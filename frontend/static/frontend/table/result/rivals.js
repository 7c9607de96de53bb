/** Whom a game is measured against: other people, the computer players, or the player's own past. */

/** @import {Finisher} from "../../challenges/house.js" */
/** @import {Game} from "../sync/server.js" */
/** @import {BoardPlace, Tally} from "./words.js" */
import { finishers, levelName, resultOf } from "../../challenges/house.js";
import { Problem, request } from "../../site/client.js";
import { byId, part, write } from "../../site/dom.js";
import { isolate, ordinal } from "../../site/format.js";
import { gettext } from "../../site/i18n.js";
import { faceDown } from "../position.js";
import { readings } from "../sync/readings.js";
import {
  headline,
  ownRecord,
  placeNote,
  rankOf,
  ratingAfter,
  ratingNote,
  whoIsAhead,
} from "./words.js";

const LONGEST_PLACE_WAIT_MS = 30_000;
const LONGEST_RATING_WAIT_MS = 5000;
const PLAYING = gettext("Four computer players are playing the same cards…");

/**
 * For a game with a challenge's cards. It goes on asking until the computer players have played.
 * @param {Game} game
 */
export async function showPlace(game) {
  const places = readings(`/api/v1/games/${game.id}/place/`, LONGEST_PLACE_WAIT_MS);
  try {
    for await (const { answer } of places) {
      if (answer) drawPlace(game, answer);
      if (answer?.assisted || answer?.house.length) return;
    }
  } catch (problem) {
    // A game that is off the board has no place, as the page already says.
    if (!(problem instanceof Problem)) throw problem;
    byId("rivals").hidden = true;
  }
}

/**
 * @param {Game} game
 * @param {string} [player] Whose it is, unless the reader's.
 */
export async function showRating(game, player) {
  if (game.seed) write("seed", game.seed);
  const ladderGames = readings(`/api/v1/games/${game.id}/ladder/`, LONGEST_RATING_WAIT_MS);
  // Only the answer tells whether its time ran out, or a restore ended it.
  if (game.status === "expired") write("ending-title", gettext("Game ended"));
  write("rivals-caption", PLAYING);
  try {
    for await (const { answer, isSlow } of ladderGames) {
      if (isSlow) write("ending-note", gettext("This game will be rated even if you leave."));
      if (answer?.annulled) write("ending-title", gettext("Cut short"));
      else if (answer) write("ending-title", headline(game, player));
      if (answer?.status !== "done") continue;
      drawRivals(answer.order, `/games/${game.id}/house/`, player);
      write("ending-rank", ratingAfter(answer));
      return write("ending-note", player ? "" : ratingNote(answer));
    }
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    byId("rivals").hidden = true;
    write("ending-note", problem.message);
  }
}

/**
 * @param {Game} game
 * @returns {Promise<number>} How many games its player has had, as far as that is known.
 */
export async function showOwnRecord(game) {
  if (game.kind !== "practice") return 0;
  /** @type {{results: Tally[]} | null} */
  const statistics = await request("/api/v1/statistics/").catch(() => null);
  const tally = statistics?.results.find(
    ({ kind, rules, suits }) => kind === game.kind && rules === game.rules && suits === game.suits,
  );
  if (tally) write("ending-note", ownRecord(game, tally));
  return statistics?.results.reduce((sum, { games }) => sum + games, 0) ?? 0;
}

/**
 * @param {Game} game
 * @param {BoardPlace} place
 */
function drawPlace(game, place) {
  write("ending-rank", rankOf(game, place));
  write("ending-note", placeNote(game, place));
  write("ending-why", whoIsAhead(game, place));
  const [shown, links] = [byId("ending-leagues"), place.leagues.map(placeInLeague)];
  // A screen reader would read them out again at each asking.
  if (shown.textContent !== links.map((link) => link.textContent).join("")) {
    shown.replaceChildren(...links);
  }

  byId("rivals").hidden = place.assisted;
  if (!place.house.length) return write("rivals-caption", PLAYING);
  const mine = {
    won: game.status === "won",
    runs: game.runs.length,
    hidden: faceDown(game),
    moves: game.seq,
    merit: place.merit,
  };
  drawRivals(finishers(mine, place.house), "");
}

/** @param {BoardPlace["leagues"][number]} league */
function placeInLeague({ id, name, rank, total }) {
  const values = { place: ordinal(rank), total, league: isolate(name) };
  const textContent = gettext("%(place)s of %(total)s in %(league)s", values);
  return Object.assign(document.createElement("a"), { href: `/leagues/${id}/`, textContent });
}

/**
 * @param {Finisher[]} order
 * @param {string} replays Where the computer players' games can be watched, unless on a board.
 * @param {string} [player]
 */
function drawRivals(order, replays, player) {
  write(
    "rivals-caption",
    player
      ? gettext("Four computer players got the same cards.")
      : gettext("Against four computer players, best first:"),
  );
  const rows = byId("rivals").querySelectorAll("tr");
  for (const [n, finisher] of order.entries()) {
    const { place, level } = finisher;
    const name = level ? levelName(level) : (player ?? gettext("You"));
    part(rows[n], "place").textContent = ordinal(place);
    part(rows[n], "name").textContent = name;
    // The result's own lines, just above, say what these count.
    part(rows[n], "result").textContent = finisher.won
      ? gettext("Won")
      : gettext("%(completed)s of 8", { completed: finisher.runs });
    part(rows[n], "detail").textContent = resultOf(finisher).detail;
    rows[n].classList.toggle("is-player", !level);
    if (!level || !replays) continue;
    const textContent = gettext("Watch %(name)s", { name });
    const link = { className: "button", href: `${replays}${level}/`, textContent };
    byId("ending-actions").append(Object.assign(document.createElement("a"), link));
  }
}
