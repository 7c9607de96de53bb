/**
 * What a finished review means, in words and marks. Pure: no DOM or network.
 *
 * @typedef {"winnable" | "lost" | "unknown"} Prospect
 * @typedef {{first: number, last: number, verdict: Prospect}} Stretch In the API's words.
 * @typedef {object} Review
 * @property {"queued" | "running" | "done"} status
 * @property {number} progress
 * @property {Stretch[]} verdicts
 * @property {number | null} last_winnable
 * @property {string} line
 * @typedef {{headline: string, story: string, marks: Mark[]}} Findings
 */

/** @import {Mark} from "./move-list.js" */
import { gettext, ngettext } from "../site/i18n.js";

/**
 * Claims no more than the solver proved: a search that gave up blames no move.
 * @param {Review} review
 * @param {boolean} won
 * @returns {Findings}
 */
export function findings({ verdicts: stretches, last_winnable: seq, line }, won) {
  if (won) return ofWin(stretches);
  const end = stretches[stretches.length - 1];
  const lostFrom = end.verdict === "lost" ? end.first : null;
  if (seq === null) return ofNoWin(lostFrom);

  const toWin = line.split(" ").length;
  if (seq === end.last) {
    const story = ngettext(
      "From where the game ended, the solver wins in %(count)s move.",
      "From where the game ended, the solver wins in %(count)s moves.",
      toWin,
    );
    return { headline: gettext("It could still be won at the end"), story, marks: [] };
  }
  /** @type {Mark[]} */
  const marks = [{ move: seq, label: gettext("Can be won"), tone: "good" }];
  if (stretches.find(({ first }) => first === seq + 1)?.verdict === "lost") {
    const story = ngettext(
      "Just before that move, the solver wins in %(count)s move. After it, no win is possible.",
      "Just before that move, the solver wins in %(count)s moves. After it, no win is possible.",
      toWin,
    );
    marks.push({ move: seq + 1, label: gettext("Lost here"), tone: "bad" });
    return { headline: gettext("It was lost at move %(move)s", { move: seq + 1 }), story, marks };
  }
  const headline = seq
    ? gettext("It could still be won after move %(move)s", { move: seq })
    : gettext("It could be won at the start");
  const win = ngettext(
    "From there, the solver wins in %(count)s move.",
    "From there, the solver wins in %(count)s moves.",
    toWin,
  );
  const doubt = gettext("It ran out of time on later moves, so they may also allow a win.");
  return { headline, story: `${win} ${doubt} ${proofOfLoss(lostFrom)}`.trim(), marks };
}

/** @param {Stretch[]} stretches */
function ofWin(stretches) {
  const lost = stretches.find((stretch) => stretch.verdict === "lost");
  if (lost) {
    const story = gettext("After move %(move)s, no win was possible without undo.", {
      move: lost.first,
    });
    return { headline: gettext("Undo saved this game"), story, marks: [] };
  }
  if (stretches.length > 1) {
    const story = gettext("The solver ran out of time on some moves that were undone.");
    return { headline: gettext("No danger was found"), story, marks: [] };
  }
  const story = gettext("The game could still be won after every move.");
  return { headline: gettext("The win was never in danger"), story, marks: [] };
}

/** @param {number | null} lostFrom */
function ofNoWin(lostFrom) {
  if (lostFrom === 0) {
    const story = gettext("The solver tried every way to play them, and none wins.");
    return { headline: gettext("These cards cannot be won"), story, marks: [] };
  }
  const doubt = gettext("The solver ran out of time, so there may still be one.");
  const story = `${doubt} ${proofOfLoss(lostFrom)}`.trim();
  return { headline: gettext("No win was found"), story, marks: [] };
}

/** @param {number | null} move */
function proofOfLoss(move) {
  return move === null ? "" : gettext("After move %(move)s, no win is possible.", { move });
}
