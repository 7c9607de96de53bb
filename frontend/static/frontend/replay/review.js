/** The review panel: asking, waiting, and showing what the solver found. */

import { attempt } from "../site/attempt.js";
import { Problem, request } from "../site/client.js";
/** @import {Review} from "./findings.js" */
/** @import {ReplayPlayer} from "./player.js" */
import { byId, write } from "../site/dom.js";
import { findings } from "./findings.js";

const POLL_MS = 1000;

/**
 * @param {string} game Its id.
 * @param {ReplayPlayer} player
 * @param {boolean} askNow Otherwise it shows only a review that someone has asked for.
 */
export function bindReview(game, player, askNow) {
  const url = `/api/v1/games/${game}/review/`;
  const button = byId("review-ask");

  /** @param {boolean} ask Asking again for the same game is safe. */
  const follow = (ask) =>
    attempt(button, byId("review-problem"), async () => {
      try {
        /** @type {Review} */
        let review = await request(url, ask ? {} : undefined);
        while (review.status !== "done") {
          showProgress(review);
          await new Promise((resolve) => setTimeout(resolve, POLL_MS));
          review = await poll(url, review);
        }
        showFindings(review, player, ask && player.move === 0);
      } catch (error) {
        showStep("review-offer");
        throw error;
      }
    });

  button.addEventListener("click", () => follow(true));
  if (askNow || "asked" in byId("review").dataset) follow(askNow);
}

/**
 * The search goes on whether or not it can be watched, so a setback only leaves it as it was.
 * @param {string} url
 * @param {Review} review
 * @returns {Promise<Review & {isStale?: boolean}>}
 */
async function poll(url, review) {
  try {
    return await request(url);
  } catch (problem) {
    if (problem instanceof Problem && problem.isPassing) return { ...review, isStale: true };
    throw problem;
  }
}

/** @param {string} id */
function showStep(id) {
  const step = byId(id);
  if (!step.hidden) return;
  const hadFocus = byId("review").contains(document.activeElement);
  for (const other of document.querySelectorAll(".review-step")) {
    other.toggleAttribute("hidden", other !== step);
  }
  if (hadFocus) byId("review").focus();
}

/** @param {Review & {isStale?: boolean}} review */
function showProgress({ status, progress, isStale }) {
  const queued = status === "queued";
  const stage = queued ? "Waiting for the solver…" : "Searching for wins…";
  write("review-stage", isStale ? "Reconnecting…" : stage);
  write("review-percent", queued ? "" : `${Math.floor(progress * 100)}%`);
  byId("review-progress").setAttribute("value", String(progress));
  showStep("review-wait");
}

/**
 * @param {Review} review
 * @param {ReplayPlayer} player
 * @param {boolean} jump To the last winnable position.
 */
function showFindings(review, player, jump) {
  const won = "won" in byId("review").dataset;
  const { headline, story, marks } = findings(review, won);
  write("review-headline", headline);
  write("review-story", story);
  player.mark(marks, review.verdicts);
  showStep("review-findings");

  const seq = review.last_winnable;
  if (won || seq === null) return;
  byId("review-actions").hidden = false;
  byId("review-play").dataset.playOn = String(seq);
  write("review-place", seq ? `move ${seq.toLocaleString("en")}` : "the opening");
  if (jump) player.goTo(seq);
  bindJump(player, seq);
}

/**
 * @param {ReplayPlayer} player
 * @param {number} seq The last winnable position.
 */
function bindJump(player, seq) {
  const button = byId("review-jump");
  const follow = () => {
    const hadFocus = document.activeElement === button;
    button.ariaDisabled = String(player.move === seq);
    // A phone hides the button once it has nowhere to go.
    if (hadFocus && !button.offsetParent) byId("review").focus();
  };
  button.addEventListener("click", () => player.goTo(seq));
  player.addEventListener("move", follow);
  follow();
}
