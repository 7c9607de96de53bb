/**
 * The real table, with nothing hidden.
 *
 * @typedef {import("../replay/frames.js").Frame & {face_down: string[][], next_deal: string[]}} RevealedFrame
 */

import { legalTargets } from "../table/rules.js";
import { Tableau } from "../table/tableau/tableau.js";

/** @type {Record<string, string>} */
const PIPS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export class RevealedTable {
  #root;
  /** @type {Tableau | null} */
  #tableau = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {RevealedFrame} frame
   * @param {boolean} animate
   */
  show(frame, animate) {
    const columns = frame.columns.map(({ cards }, i) => ({
      hidden: 0,
      cards: [...frame.face_down[i], ...cards],
    }));
    const position = { ...frame, columns };
    const legal = legalTargets(position);
    this.#tableau ??= new Tableau(this.#root, position, legal);
    this.#tableau.show(position, legal, { animate });
    this.#tableau.mark({ veiled: frame.columns.map(({ hidden }) => hidden) });
    this.#tableau.slots.lanes.forEach(({ dataset }, i) => {
      const [rank = "", suit = ""] = frame.next_deal[i] ?? "";
      dataset.next = rank.replace("T", "10") + (PIPS[suit] ?? "");
      dataset.suit = suit;
    });
  }
}
