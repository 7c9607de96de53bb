/** Draws templates/frontend/challenges/field.html. */

import { cloneTemplate, part } from "../site/dom.js";
import { plural } from "../site/format.js";

/**
 * @typedef {object} Bar
 * @property {number} runs
 * @property {number | null} fewest_moves
 * @property {number | null} most_moves
 * @property {number} count
 * @property {boolean} mine
 * @property {boolean} par
 *
 * @typedef {object} Field
 * @property {number} total
 * @property {number} playing
 * @property {number | null} percentile
 * @property {import("./rows.js").Entry[]} neighbours
 * @property {Bar[]} histogram
 */

/** A number of moves is wider than its bar, so only some are written. */
const BARS_PER_TICK = 3;
/** With fewer results, a histogram and a percentile say less than the board does. */
const LARGE_FIELD = 20;

/**
 * @param {HTMLElement} panel
 * @param {Field} field
 */
export function drawField(panel, { total, playing, percentile, histogram }) {
  const small = total < LARGE_FIELD;
  panel.hidden = small && playing === 0;
  part(panel, "total").textContent = total.toLocaleString("en");
  panel.querySelector('[data-part="playing"]')?.replaceChildren(playing.toLocaleString("en"));
  part(panel, "place").hidden = small || percentile === null;
  part(panel, "percentile").textContent = `${percentile}%`;
  part(panel, "chart").hidden = small;

  const par = Number(panel.dataset.par);
  const tallest = Math.max(1, ...histogram.map((bar) => bar.count));
  const items = histogram.map((bar, index) => {
    const item = cloneTemplate(part(panel, "bar"));
    item.style.setProperty("--share", String(bar.count / tallest));
    item.title = describe(bar);
    part(item, "words").textContent = describe(bar);
    part(item, "tick").textContent = tick(bar, histogram.length - 1 - index, par);
    const kinds = { "is-won": isWon(bar), "is-mine": bar.mine, "is-par": bar.par };
    for (const [name, on] of Object.entries(kinds)) item.classList.toggle(name, on);
    item.classList.toggle("is-empty", bar.count === 0);
    return item;
  });
  part(panel, "bars").replaceChildren(...items);
}

/** @param {Bar} bar */
function isWon(bar) {
  return bar.fewest_moves !== null || bar.most_moves !== null;
}

/** @param {Bar} bar */
function describe(bar) {
  const marks = `${bar.mine ? ", including yours" : ""}${bar.par ? ". Par is here" : ""}`;
  return `${result(bar)}: ${plural(bar.count, "game")}${marks}`;
}

/** @param {Bar} bar */
function result(bar) {
  if (!isWon(bar)) return plural(bar.runs, "run");
  if (bar.most_moves === null) return `Won in ${bar.fewest_moves} moves or more`;
  if (bar.fewest_moves === null) return `Won in ${bar.most_moves} moves or fewer`;
  return `Won in ${bar.fewest_moves} to ${bar.most_moves} moves`;
}

/**
 * @param {Bar} bar
 * @param {number} fromBest
 * @param {number} par 0 if there is none.
 */
function tick(bar, fromBest, par) {
  if (!isWon(bar)) return String(bar.runs);
  if (bar.par) return `Par ${par}`;
  if (fromBest % BARS_PER_TICK || bar.fewest_moves === null) return "";
  return par ? `+${bar.fewest_moves - par}` : String(bar.fewest_moves);
}
