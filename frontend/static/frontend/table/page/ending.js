/** @import {Game} from "../sync/server.js" */
import { drawSuit } from "../../cards/faces.js";
import { againstTheHouse } from "../../challenges/house.js";
import { Problem, request } from "../../site/client.js";
import { byId, openSheet, write } from "../../site/dom.js";
import { ordinal } from "../../site/format.js";
import { bindSharing } from "../../site/share.js";
import { faceDown, RUNS_TO_WIN } from "../position.js";
import { readings } from "../sync/readings.js";
import { showLadderResult } from "./ladder.js";
import { headline, lead, rankOf, reasonFor, summary } from "./result-words.js";

/** Long enough to watch the runs spread out. */
const VICTORY_MS = 1700;
const LONGEST_WAIT_MS = 30_000;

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

/**
 * Goes on asking until the house has played.
 * @param {Game} game
 */
async function showPlace(game) {
  try {
    for await (const { answer } of readings(`/api/v1/games/${game.id}/place/`, LONGEST_WAIT_MS)) {
      if (answer) drawPlace(game, answer);
      if (answer?.assisted || answer?.house.length) return;
    }
  } catch (problem) {
    // A game that is off the board has no place, as the page already says.
    if (!(problem instanceof Problem)) throw problem;
  }
}

/**
 * @param {Game} game
 * @param {import("./result-words.js").BoardPlace} place
 */
function drawPlace(game, place) {
  write("ending-rank", rankOf(game, place));
  write("ending-why", reasonFor(game, place));
  const mine = {
    runs: game.runs.length,
    hidden: faceDown(game),
    moves: game.seq,
    merit: place.merit,
  };
  const house = againstTheHouse(mine, place.house) || "The house has yet to play these cards.";
  write("ending-house", place.assisted ? "" : house);
  const [shown, links] = [byId("ending-leagues"), place.leagues.map(placeInLeague)];
  // A screen reader would read them out again at each asking.
  if (shown.textContent !== links.map((link) => link.textContent).join(""))
    shown.replaceChildren(...links);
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
