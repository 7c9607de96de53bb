/**
 * Think time, likeness to a program and foresight, move by move.
 *
 * @typedef {object} Series Each list has a value for the opening, then one for each move.
 * @property {number[]} seconds
 * @property {number[]} foresight Log10 of the evidence so far.
 * @property {number} signal The foresight that counts as a signal.
 * @property {number} overwhelming
 * @property {Choices | null} choices
 * @typedef {object} Choices Beside the engine that the game matches best.
 * @property {string} engine
 * @property {number[]} agreed
 * @property {number[]} differed
 * @property {Record<number, string>} advised Its own move, where that differed and is stored.
 * @typedef {{height: number, label: string}} Rule Heights run from 0 to 1.
 */

import { byId, write } from "../site/dom.js";
import { clamp } from "../table/tableau/layout.js";

const SVG = "http://www.w3.org/2000/svg";
/** Think time is drawn on a log scale between these, in seconds. */
const [QUICKEST, SLOWEST] = [0.05, 100];
/** Odds of this many noughts are not written out. */
const SHORTENED_FROM = 6;

/** @param {Series} series */
export function drawCharts({ seconds, foresight, signal, overwhelming, choices }) {
  const last = seconds.length - 1 || 1;
  const tall = (/** @type {number} */ time) =>
    clamp(Math.log(Math.max(time, QUICKEST) / QUICKEST) / Math.log(SLOWEST / QUICKEST), 0.03, 1);
  const bars = seconds.slice(1).map((time, i) => `M${i + 0.6} 0h.8V${tall(time)}h-.8z`);
  const times = [1, 10].map((time) => ({ height: tall(time), label: `${time} s` }));
  plot(byId("think-plot"), last, { bars: bars.join("") }, times);

  byId("choices").hidden = !choices;
  if (choices) {
    const marks = (/** @type {number[]} */ moves, /** @type {number} */ from) =>
      moves.map((move) => `M${move - 0.4} ${from}h.8v.5h-.8z`).join("");
    const paths = { agreed: marks(choices.agreed, 0.5), bars: marks(choices.differed, 0) };
    plot(byId("choices-plot"), last, paths, [{ height: 0.5, label: "" }]);
    write(
      "choices-note",
      `Only moves that are not obvious are marked. Upper, gold marks are what ${choices.engine} ` +
        "would play, and lower, green ones are not. Honest players get up to half gold. " +
        "Copying gives 7 in 10 or more, game after game.",
    );
  }

  const top = Math.max(overwhelming, ...foresight) * 1.15;
  const steps = foresight.map((value, move) => `H${move}V${Math.max(0, value) / top}`).join("");
  const marks = [
    { height: signal / top, label: "suspicious" },
    { height: overwhelming / top, label: "beyond doubt" },
  ];
  // Beside a very high peak the two rules would print over each other.
  const rules = marks[1].height - marks[0].height < 0.2 ? marks.slice(1) : marks;
  plot(byId("foresight-plot"), last, { area: `M0 0${steps}V0z`, line: `M0 0${steps}` }, rules);
}

/**
 * The opening has no values of its own, so it sums up the game.
 * @param {Series} series
 * @param {number} move
 */
export function readOut({ seconds, foresight, choices }, move) {
  const median = seconds.toSorted((a, b) => a - b)[Math.floor(seconds.length / 2)];
  return {
    thought: move ? `${seconds[move]} s` : `usually ${median}\u00a0s`,
    choice: choices ? choiceAt(choices, move) : "",
    luck: move ? odds(foresight[move]) : odds(Math.max(...foresight)),
  };
}

/**
 * @param {Choices} choices
 * @param {number} move
 */
function choiceAt({ agreed, differed }, move) {
  if (!move) return `${agreed.length} of ${agreed.length + differed.length} the same`;
  if (agreed.includes(move)) return "the same";
  return differed.includes(move) ? "different" : "";
}

/** @param {number} foresight */
function odds(foresight) {
  if (foresight >= SHORTENED_FROM) return "1 in millions";
  if (foresight < 1) return "ordinary";
  // Rounded down, as the signal's own sentence is.
  const step = 10 ** Math.floor(foresight - 1);
  return `1 in ${(step * Math.floor(10 ** foresight / step)).toLocaleString("en")}`;
}

/**
 * @param {HTMLElement} root
 * @param {number} width In moves.
 * @param {Record<string, string>} paths By class name.
 * @param {Rule[]} rules
 */
function plot(root, width, paths, rules) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  for (const [name, shape] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", shape);
  }
  const lines = rules.map(({ height, label }) => {
    const line = document.createElement("span");
    line.dataset.label = label;
    line.style.bottom = `${100 * height}%`;
    return line;
  });
  root.ariaHidden = "true";
  root.replaceChildren(svg, ...lines);
}
