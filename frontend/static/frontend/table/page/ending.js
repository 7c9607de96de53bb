/** @import {Game} from "../sync/server.js" */
import { drawSuit } from "../../cards/faces.js";
import { request } from "../../site/client.js";
import { byId, openSheet, write } from "../../site/dom.js";
import { bindSharing } from "../../site/share.js";
import { duration, plural } from "../../site/words.js";
import { RUNS_TO_WIN } from "../position.js";
import { RUN_BONUS, STARTING_SCORE } from "../rules.js";
import { runsDone } from "../words.js";

/** Long enough to watch the runs spread out. */
const VICTORY_MS = 1700;

/**
 * Fills in the result of an ended game, and shows it.
 * @param {Game} game
 * @param {boolean} justNow
 */
export function showEnding(game, justNow) {
  const { player, challenge, par } = byId("ending").dataset;
  const who = player ?? "You";
  const outcome = game.status === "won" ? "won" : "resigned";
  write("ending-title", game.status === "expired" ? "Time ran out" : `${who} ${outcome}`);
  const faceDown = game.columns.reduce((sum, column) => sum + column.hidden, 0);
  const facts = [runsDone(game)];
  if (game.status !== "won") facts.push(`${faceDown} face down`);
  facts.push(duration(game.seconds));
  if (par && game.status === "won") facts.push(fromPar(game.seq - Number(par)));
  if (game.pure && game.seq) facts.push("no undo or hint");
  write("ending-summary", facts.join(" · "));
  showRuns(game);
  showSum(game);
  if (challenge) {
    showRank(challenge);
    offerSharing(game, challenge);
  }

  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const pause = justNow && animated && game.status === "won" ? VICTORY_MS : 0;
  setTimeout(() => openSheet("ending"), pause);
}

/** @param {number} extraMoves */
function fromPar(extraMoves) {
  if (extraMoves === 0) return "level with par";
  return `${Math.abs(extraMoves).toLocaleString("en")} ${extraMoves > 0 ? "over" : "under"} par`;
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
function showSum({ seq, runs, score }) {
  const bonus = RUN_BONUS * runs.length;
  write("ending-start", STARTING_SCORE);
  write("ending-moves", plural(seq, "move"));
  write("ending-cost", `− ${seq.toLocaleString("en")}`);
  write("ending-runs-done", `${plural(runs.length, "run")} × ${RUN_BONUS}`);
  write("ending-bonus", `+ ${bonus}`);
  write("ending-total", seq > STARTING_SCORE + bonus ? "Score, never below zero" : "Score");
  write("ending-score", score);
}

/** @param {string} challengeId */
async function showRank(challengeId) {
  /** @type {{me: {rank: number} | null, total: number} | null} */
  const board = await request(`/api/v1/challenges/${challengeId}/leaderboard/`).catch(() => null);
  if (!board?.me) return;
  const [rank, total] = [board.me.rank, board.total].map((n) => n.toLocaleString("en"));
  write("ending-rank", `Rank ${rank} of ${total}`);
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
