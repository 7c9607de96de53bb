/** @import {Box, Layout} from "./layout.js" */
import { columnX } from "./layout.js";

const KINDS = /** @type {const} */ (["faceDown", "faceUp", "playable", "hinted"]);

/**
 * A column's cards from the top down, in stretches of one kind. An empty column is playable.
 * @param {Layout} layout
 * @param {number} column
 * @param {number[]} tops
 * @param {{hidden: number, playable: number, hinted: number}} counts
 * @returns {{box: Box, kind: (typeof KINDS)[number]}[]}
 */
export function stretchesOf(layout, column, tops, { hidden, playable, hinted }) {
  const { cardWidth: width, cardHeight, margin } = layout;
  const x = columnX(layout, column);
  const bottom = (tops.at(-1) ?? margin) + cardHeight;
  const topOfLast = (/** @type {number} */ count) => tops.at(-count) ?? margin;
  const edges = [
    margin,
    tops[hidden] ?? margin,
    topOfLast(playable || 1),
    hinted ? topOfLast(hinted) : bottom,
    bottom,
  ];
  return KINDS.map((kind, i) => ({
    kind,
    box: { x, y: edges[i], width, height: edges[i + 1] - edges[i] },
  })).filter(({ box }) => box.height > 0);
}
