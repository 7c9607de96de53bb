/**
 * What finished coaching means, in words and lines. Pure: no DOM or network.
 *
 * @typedef {{seq: number, played: string, better: string, cost: number, reason: string}} Moment
 * @typedef {object} Coaching
 * @property {number[]} chances
 * @property {number[]} luck
 * @property {number[]} stood
 * @property {Moment[]} moments
 */

/** A game given up with this chance was not lost yet. */
const STILL_OPEN = 0.1;
/** Master's own choices seem to lose up to this much, since the chances are rough. */
const SMALL_LOSS = 0.15;
const SOME_LUCK = 0.1;

/**
 * Only a game that is decided shows 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "under 1%";
  return whole === 100 && chance < 1 ? "over 99%" : `${whole}%`;
}

/**
 * A change in the chance. Points belong to the standings.
 * @param {number} change
 */
export function inAHundred(change) {
  return `${Math.round(100 * Math.abs(change)) || "under 1"} in 100`;
}

/**
 * @param {Coaching} coaching
 * @param {boolean} won
 * @returns {{headline: string, story: string}}
 */
export function lesson({ chances, luck, stood, moments }, won) {
  if (!chances.length) {
    return { headline: "No coaching", story: "The coach failed on this game." };
  }
  const [start, end] = [chances[0], chances[stood[stood.length - 1]]];
  const opening = `The chance of winning began at ${percent(start)}.`;
  if (stood.length === 1) return { headline: "No moves to judge", story: opening };

  const byLuck = stood.reduce((sum, seq) => sum + luck[seq], 0);
  const byChoice = end - start - byLuck;
  const notes = [opening];
  if (Math.abs(byLuck) >= SOME_LUCK)
    notes.push(`The cards were ${byLuck < 0 ? "unkind" : "kind"}.`);
  const isGivenUp = !won && end >= STILL_OPEN;
  const isUnlucky = byLuck < Math.min(0, byChoice);
  const isSloppy = byChoice < -SMALL_LOSS || !(won || isGivenUp || isUnlucky);
  if (!moments.length) notes.push("The coach found no costly mistake.");
  if (isGivenUp) notes.push(`The game ended with a chance of ${percent(end)} left.`);
  if (stood.length < chances.length) notes.push("Moves that were undone are left out.");
  return { headline: headline(moments.length, won, isGivenUp, isSloppy), story: notes.join(" ") };
}

/**
 * @param {number} moments
 * @param {boolean} won
 * @param {boolean} isGivenUp
 * @param {boolean} isSloppy
 */
function headline(moments, won, isGivenUp, isSloppy) {
  if (moments) return `${["One move", "Two moves", "Three moves"][moments - 1]} to learn from`;
  if (isGivenUp) return "There was more to play for";
  if (isSloppy) return won ? "Won, with small slips" : "Small slips added up";
  return won ? "Well won" : "Well played, but unlucky";
}

/**
 * SVG paths in a box of 100 by 100. A choice slopes to where it left the chance, and then the
 * cards that it showed move the chance straight up or down.
 * @param {Coaching} coaching
 */
export function chanceLines({ chances, luck, stood }) {
  const point = (/** @type {number} */ step, /** @type {number} */ chance) =>
    `${+along(step, stood).toFixed(2)} ${+(100 - 100 * chance).toFixed(1)}`;
  let [choices, cards] = [`M${point(0, chances[0])}`, ""];
  stood.forEach((seq, step) => {
    const [chosen, shown] = [point(step, chances[seq] - luck[seq]), point(step, chances[seq])];
    choices += `L${chosen}${luck[seq] ? `M${shown}` : ""}`;
    if (luck[seq]) cards += `M${chosen}L${shown}`;
  });
  return { choices, cards };
}

/**
 * From 0 to 100.
 * @param {number} step An index into `stood`.
 * @param {number[]} stood
 */
export function along(step, stood) {
  return (100 * step) / Math.max(1, stood.length - 1);
}
