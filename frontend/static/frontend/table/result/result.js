/** The result of an ended game: how it went, against whom, and one next step. */

/** @import {Game} from "../sync/server.js" */
import { drawSuit } from "../../cards/faces.js";
import { request } from "../../site/client.js";
import { byId, openSheet, write } from "../../site/dom.js";
import { bindSharing } from "../../site/share.js";
import { RUNS_TO_WIN } from "../position.js";
import { offerNextStep } from "./next-step.js";
import { showOwnRecord, showPlace, showRating } from "./rivals.js";
import { headline, lead, summary } from "./words.js";

/** Long enough to watch the completed suits spread out. */
const VICTORY_MS = 1700;

/**
 * @param {Game} game
 * @param {boolean} justNow
 */
export function showEnding(game, justNow) {
  const { player, challenge, par, rated } = byId("ending").dataset;
  write("ending-title", headline(game, player));
  write("ending-lead", lead(game));
  write("ending-summary", summary(game, Number(par)));
  showRuns(game);
  if (rated !== undefined) showRating(game, player);
  else if (challenge && !player) showPlace(game);
  else if (!player) showOwnRecord(game);
  if (challenge && !player && game.ranked) offerSharing(game, challenge);
  // A guest is asked to sign up once there is something to keep.
  if (game.runs.length) document.getElementById("ending-keep")?.removeAttribute("hidden");
  offerNextStep(game);

  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const isVictory = justNow && animated && game.status === "won";
  setTimeout(() => openSheet("ending"), isVictory ? VICTORY_MS : 0);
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
