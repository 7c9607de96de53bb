/** @import {Position} from "../position.js" */

import { advance, refusal, takeBack } from "../rules.js";
import { RESIGN } from "./outbox.js";

/**
 * @typedef {object} Forecast What the table will look like once the server has caught up.
 * @property {Position} position
 * @property {Position[]} past Where each undo leads, latest last. Only steps that this page saw.
 * @property {boolean} blind An undo went beyond `past`, so the cards shown are out of date.
 */

/**
 * @param {Position} confirmed
 * @param {Position[]} past
 * @param {{seq: number, action: string}[]} unsent
 * @param {string[]} [pack] An open deal's cards.
 * @returns {Forecast}
 */
export function forecast(confirmed, past, unsent, pack) {
  let ahead = { position: confirmed, past, blind: false };
  for (const { seq, action } of unsent) {
    // An action restored from storage may already be part of the confirmed position.
    if (seq !== ahead.position.seq) continue;
    if (action === RESIGN) return { ...ahead, position: resigned(ahead.position) };
    if (refusal(ahead.position, action) || (ahead.blind && action !== "undo")) break;
    ahead = step(ahead, action, pack);
  }
  return ahead;
}

/**
 * `past` once `action` has been played in `position`.
 * @param {Position[]} past
 * @param {Position} position
 * @param {string} action
 */
export function pastAfter(past, position, action) {
  if (action === "undo") return past.slice(0, -1);
  return [...past, position].slice(-(position.undos + 1));
}

/**
 * @param {Forecast} from
 * @param {string} action
 * @param {string[]} [pack]
 * @returns {Forecast}
 */
function step({ position, past }, action, pack) {
  const undo = action === "undo";
  return {
    position: undo ? takeBack(position, past.at(-1) ?? position) : advance(position, action, pack),
    past: pastAfter(past, position, action),
    blind: undo && !past.length,
  };
}

/** @param {Position} position */
function resigned(position) {
  return position.status === "playing" ? { ...position, status: "resigned", undos: 0 } : position;
}
