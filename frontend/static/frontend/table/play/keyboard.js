/** @import {Tableau} from "../tableau/tableau.js" */
/** @import {Hand} from "./hand.js" */
import { gettext } from "../../site/i18n.js";
import { commandFor } from "../../site/keys.js";
import { COLUMNS } from "../position.js";
import { cardName } from "../words.js";

/**
 * @typedef {object} Keys
 * @property {Record<string, () => void>} commands By lower-case key.
 * @property {() => boolean} shortcutsOn Whether letters and digits act.
 * @property {(text: string) => void} announce
 */

const SAME_PRESS_MS = 30;

/** Play by keys. The columns are buttons that share one tab stop. */
export class Keyboard {
  #tableau;
  #hand;
  #keys;
  #column = 0;
  /** How many cards up the column the arrows have climbed. */
  #depth = 0;

  /**
   * @param {Tableau} tableau
   * @param {Hand} hand
   * @param {Keys} keys
   */
  constructor(tableau, hand, keys) {
    this.#tableau = tableau;
    this.#hand = hand;
    this.#keys = keys;
    let pointedAt = Number.NEGATIVE_INFINITY;
    tableau.slots.lanes.forEach((lane, column) => {
      lane.addEventListener("focus", () => this.#rest(column));
      lane.addEventListener("pointerup", (event) => {
        pointedAt = event.timeStamp;
      });
      // Enter, Space and some screen readers click with no pointer for Gestures to follow.
      lane.addEventListener("click", ({ detail, timeStamp }) => {
        if (!detail && timeStamp - pointedAt > SAME_PRESS_MS) this.#choose(column);
      });
    });
    this.#rest(0);
    document.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("pointerdown", () => tableau.root.classList.remove("by-keys"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (document.querySelector("dialog[open]")) return;
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const command = commandFor(event, this.#commands());
    if (!command) return;
    event.preventDefault();
    this.#tableau.root.classList.add("by-keys");
    // A key held down must not deal the whole stock.
    if (!event.repeat || event.key.startsWith("Arrow")) command();
  }

  /** @returns {Record<string, (() => void) | undefined>} */
  #commands() {
    const { commands, shortcutsOn } = this.#keys;
    const { u: undo, y: redo } = commands;
    const digits = Array.from({ length: COLUMNS }, (_, digit) => () => {
      this.#go(digit - 1);
      this.#choose(this.#column);
    });
    return {
      ...this.#navigation,
      "ctrl+z": undo,
      "meta+z": undo,
      "ctrl+shift+z": redo,
      "meta+shift+z": redo,
      "ctrl+y": redo,
      ...(shortcutsOn() && { ...commands, ...Object.fromEntries(digits.entries()) }),
    };
  }

  /** @type {Record<string, () => void>} */
  #navigation = {
    arrowleft: () => this.#go(this.#column - 1),
    arrowright: () => this.#go(this.#column + 1),
    home: () => this.#go(0),
    end: () => this.#go(COLUMNS - 1),
    arrowup: () => this.#climb(1),
    arrowdown: () => this.#climb(-1),
    escape: () => {
      if (this.#hand.held) this.#keys.announce(gettext("Put back."));
      this.#depth = 0;
      this.#hand.release();
    },
  };

  /** @param {number} column Wraps around. */
  #go(column) {
    this.#tableau.slots.lanes[(column + COLUMNS) % COLUMNS].focus();
  }

  /** @param {number} column */
  #rest(column) {
    this.#column = column;
    this.#depth = 0;
    this.#tableau.slots.lanes.forEach((lane, i) => {
      lane.tabIndex = i === column ? 0 : -1;
    });
  }

  /** @param {number} column */
  #choose(column) {
    const { held } = this.#hand;
    this.#depth = 0;
    if (!held) this.#hand.lift({ column, count: 0 });
    else if (held.column === column) this.#hand.sendToBest("key");
    else this.#hand.place(column, "key");
  }

  /**
   * Holds one card more or fewer. Above the run, it reads the buried cards one by one.
   * @param {number} step
   */
  #climb(step) {
    const { held } = this.#hand;
    const column = held?.column ?? this.#column;
    const { cards } = this.#tableau.position.columns[column];
    const count = Math.min(cards.length, Math.max(1, (held?.count ?? this.#depth) + step));
    this.#go(column);
    this.#depth = count;
    if (!count || this.#hand.canLift({ column, count })) return this.#hand.lift({ column, count });
    this.#hand.release();
    this.#tableau.mark({ focus: { column, count } });
    const card = cardName(cards[cards.length - count]);
    this.#keys.announce(gettext("The %(card)s cannot move yet.", { card }));
  }
}
