/** @import {Frame} from "./frames.js" */
import { gettext } from "../site/i18n.js";
import { parseMove } from "../table/position.js";
import { describeMove } from "../table/words.js";

/**
 * A move or a deal, in words that can follow its number.
 * @param {string} action
 * @param {Frame} [frame] Where it is played. Without that, its cards have no names.
 */
export function nameAction(action, frame) {
  const move = parseMove(action);
  if (!move) return gettext("a deal from the pile");
  if (frame) return describeMove(frame, move);
  return nameColumns(move);
}

/** @param {import("../table/position.js").Move} move */
export function nameColumns({ source, target }) {
  return gettext("column %(source)s to %(target)s", { source: source + 1, target: target + 1 });
}
