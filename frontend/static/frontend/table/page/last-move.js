/** @import {Position} from "../position.js" */

import { parseMove } from "../position.js";

const KEY = "spider:last-move";

/** The last action taken in this tab, which outlasts a reload. */
export class LastMove {
  #game;
  #noted = { game: "", seq: 0, runs: 0, action: "" };

  /** @param {string} game Its id. */
  constructor(game) {
    this.#game = game;
    try {
      Object.assign(this.#noted, JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
    } catch {
      // With storage blocked or damaged, nothing is marked until the next move.
    }
  }

  /**
   * @param {Position} before
   * @param {string} action
   */
  note({ seq, runs }, action) {
    this.#noted = { game: this.#game, seq: seq + 1, runs: runs.length, action };
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.#noted));
    } catch {
      // The mark then lasts as long as the page.
    }
  }

  /**
   * The move that led to `position`, unless its cards have left the table in a whole run.
   * @param {Position} position
   */
  leadingTo(position) {
    const { game, seq, runs, action } = this.#noted;
    const led = game === this.#game && seq === position.seq && runs === position.runs.length;
    return led ? parseMove(action) : null;
  }
}
