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
import { plural } from "../site/format.js";

/** @param {number} seq */
const move = (seq) => `move ${seq.toLocaleString("en")}`;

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

  const toWin = `${plural(line.split(" ").length, "move")}, seeing every card`;
  /** @type {Mark[]} */
  const marks = [{ move: seq, label: "Last win", tone: "good" }];
  if (seq === end.last) {
    const story = `From the final position, the solver wins in ${toWin}.`;
    return { headline: "Still winnable at the end", story, marks: [] };
  }
  if (stretches.find(({ first }) => first === seq + 1)?.verdict === "lost") {
    const story = `Just before it, the solver wins in ${toWin}. After it, no line wins.`;
    marks.push({ move: seq + 1, label: "Slip", tone: "bad" });
    return { headline: `It slipped at ${move(seq + 1)}`, story, marks };
  }
  const place = seq ? move(seq) : "the opening";
  const later =
    lostFrom === null
      ? "Later on, it found no win in time, though there may be one."
      : `By ${move(lostFrom)} no line wins. The moves between are unknown.`;
  const headline = `It ${lostFrom === null ? "may have " : ""}slipped after ${place}`;
  return { headline, story: `From there, the solver wins in ${toWin}. ${later}`, marks };
}

/** @param {Stretch[]} stretches */
function ofWin(stretches) {
  const lost = stretches.find((stretch) => stretch.verdict === "lost");
  if (lost) {
    const story = `No line wins after ${move(lost.first)}, but undo brought the game back.`;
    return { headline: "Won, after a rescue", story, marks: [] };
  }
  const story =
    stretches.length > 1
      ? "The solver ran out of time on some positions that undo took back."
      : "Every position could still be won.";
  return { headline: stretches.length > 1 ? "Won" : "It never slipped", story, marks: [] };
}

/** @param {number | null} lostFrom */
function ofNoWin(lostFrom) {
  if (lostFrom === 0) {
    const story = "The solver tried every line from the opening, and none wins.";
    return { headline: "This deal cannot be won", story, marks: [] };
  }
  const proof = lostFrom === null ? "" : ` By ${move(lostFrom)} no line wins.`;
  const story = `The solver ran out of time, so the deal may still have one.${proof}`;
  return { headline: "No win found", story, marks: [] };
}
