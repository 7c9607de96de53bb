/** The solver's part of the coach's panel. */

/** @import {Review} from "./findings.js" */
/** @import {ReplayPlayer} from "./player.js" */
import { byId, write } from "../site/dom.js";
import { findings } from "./findings.js";
import { bindJob } from "./job.js";

/**
 * @param {string} game Its id.
 * @param {ReplayPlayer} player
 * @param {boolean} askNow
 */
export function bindReview(game, player, askNow) {
  if (askNow) reveal("solver");
  bindJob(game, "review", askNow, (/** @type {Review} */ review, justAsked) => {
    showFindings(review, player, justAsked && player.move === 0);
    if (justAsked) reveal("review-findings");
  });
}

/** @param {string} id In the solver's fold. */
function reveal(id) {
  byId("solver").toggleAttribute("open", true);
  byId(id).scrollIntoView({ block: "start" });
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

  const seq = review.last_winnable;
  if (won || seq === null) return;
  byId("review-actions").hidden = false;
  byId("review-play").dataset.playOn = String(seq);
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
    button.ariaDisabled = String(player.move === seq);
  };
  button.addEventListener("click", () => player.goTo(seq));
  player.addEventListener("move", follow);
  follow();
}
