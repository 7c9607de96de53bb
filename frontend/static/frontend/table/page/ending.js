/** @import {Game} from "../sync/server.js" */
import { drawSuit } from "../../cards/faces.js";
import { againstTheHouse } from "../../challenges/house.js";
import { request } from "../../site/client.js";
import { byId, openSheet, write } from "../../site/dom.js";
import { ordinal } from "../../site/format.js";
import { bindSharing } from "../../site/share.js";
import { faceDown, RUNS_TO_WIN } from "../position.js";
import { showLadderResult } from "./ladder.js";
import { headline, lead, rankOf, reasonFor, summary } from "./result-words.js";

/** Long enough to watch the runs spread out. */
const VICTORY_MS = 1700;

/**
 * Fills in the result of an ended game, and shows it.
 * @param {Game} game
 * @param {boolean} justNow
 */
export function showEnding(game, justNow) {
  const { player, challenge, par } = byId("ending").dataset;
  const won = game.status === "won";
  write("ending-title", headline(game, player));
  write("ending-lead", lead(game));
  write("ending-summary", summary(game, Number(par)));
  showRuns(game);
  if (document.getElementById("ladder-result")) showLadderResult(game, player);
  if (challenge) {
    const next = byId(won || player ? "ending-board" : "ending-retry");
    next.classList.add("primary");
    next.autofocus = true;
    if (!player) showPlace(game);
    if (!player && game.ranked) offerSharing(game, challenge);
  }

  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  setTimeout(() => openSheet("ending"), justNow && animated && won ? VICTORY_MS : 0);
}

/** @param {Game} game */
function showRuns({ runs }) {
  const tokens = Array.from({ length: RUNS_TO_WIN }, (_, i) => {
    const token = document.createElement("span");
    if (runs[i]) token.append(drawSuit(runs[i]));
    return token;
  });
  byId("ending-runs").replaceChildren(...tokens);
}

/** @param {Game} game */
async function showPlace(game) {
  /** @type {import("./result-words.js").BoardPlace | null} */
  const place = await request(`/api/v1/games/${game.id}/place/`).catch(() => null);
  if (!place) return;
  write("ending-rank", rankOf(game, place));
  write("ending-why", reasonFor(game, place));
  const result = { runs: game.runs.length, hidden: faceDown(game), moves: game.seq };
  write("ending-house", place.assisted ? "" : againstTheHouse(result, place.house));
  byId("ending-leagues").replaceChildren(...place.leagues.map(placeInLeague));
}

/** @param {import("./result-words.js").BoardPlace["leagues"][number]} league */
function placeInLeague({ id, name, rank, total }) {
  const link = Object.assign(document.createElement("a"), { href: `/leagues/${id}/` });
  const isolated = Object.assign(document.createElement("bdi"), { textContent: name });
  link.append(`${ordinal(rank)} of ${total} in `, isolated);
  return link;
}

/**
 * The text is read ahead, because browsers share and copy only straight after a click.
 * @param {Game} game
 * @param {string} challengeId
 */
async function offerSharing(game, challengeId) {
  /** @type {{text: string} | null} */
  const result = await request(`/api/v1/games/${game.id}/share/`).catch(() => null);
  write("ending-text", result?.text ?? `${location.origin}/challenges/${challengeId}/`);
  bindSharing();
  byId("ending-share").removeAttribute("disabled");
}
