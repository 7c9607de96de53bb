/** @import {Box} from "../tableau/layout.js" */
/** @import {Tableau} from "../tableau/tableau.js" */
/** @import {Obstacle} from "./placing.js" */

import { byId } from "../../site/dom.js";
import { bestPlace, covering } from "./placing.js";

/** What it costs to cover a pixel of each thing. */
const WEIGHTS = {
  control: 1e6,
  hinted: 1e6,
  notice: 1e5,
  playable: 1e3,
  faceUp: 3,
  faceDown: 0.3,
  figure: 0.3,
};
/** The widths that a notice may wrap to, as shares of the most that it may have. */
const WIDTHS = [1, 0.72, 0.5, 0.36, 0.25];
const NARROWER = 1500;
/** Leaving out an offer's words costs more than hiding cards, unless they can be played. */
const WORDLESS = 1.5e5;

/** Lays the notices over the table where they hide the least. They take no room from the cards. */
export class Notices {
  #tableau;
  #layer = byId("notices");
  #notices = [...this.#layer.querySelectorAll("div")];
  #frame = 0;
  /** @type {Map<HTMLElement, string>} What each was placed for, until it is hidden. */
  #placedFor = new Map();

  /** @param {Tableau} tableau */
  constructor(tableau) {
    this.#tableau = tableau;
    const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
    new MutationObserver(() => {
      this.#frame ||= requestAnimationFrame(() => {
        this.#frame = 0;
        this.arrange();
      });
    }).observe(this.#layer, changes);
  }

  /** Earlier notices get the better places. */
  arrange() {
    for (const notice of this.#notices) {
      notice.classList.toggle("is-placed", !notice.hidden);
      if (notice.hidden) this.#placedFor.delete(notice);
    }
    const shown = this.#notices.filter((notice) => !notice.hidden);
    if (!shown.length) return;
    const bounds = this.#layer.getBoundingClientRect();
    const obstacles = this.#obstacles();
    for (const notice of shown) {
      // A notice stays put while it can, so that it does not run from the eye or the finger.
      const need = `${bounds.width} ${bounds.height} ${notice.textContent?.replace(/\d/g, "0")}`;
      const isInTheWay = covering(boxOf(notice), obstacles) > 0;
      if (isInTheWay || need !== this.#placedFor.get(notice))
        this.#place(notice, obstacles, bounds);
      this.#placedFor.set(notice, need);
      obstacles.push({ ...boxOf(notice), weight: WEIGHTS.notice });
    }
  }

  /**
   * @param {HTMLElement} notice
   * @param {Obstacle[]} obstacles
   * @param {Box} bounds
   */
  #place(notice, obstacles, bounds) {
    const { style, classList } = notice;
    const wrap = (/** @type {{share: number, wordless: boolean}} */ { share, wordless }) => {
      style.setProperty("--share", String(share));
      classList.toggle("is-wordless", wordless);
    };
    const ways = WIDTHS.map((share, i) => ({ share, wordless: false, cost: i * NARROWER }));
    if ("canBeWordless" in notice.dataset) ways.push({ share: 1, wordless: true, cost: WORDLESS });
    const shapes = ways.map((way) => {
      wrap(way);
      const { width, height } = notice.getBoundingClientRect();
      return { ...way, width, height };
    });
    const fitting = shapes.filter(({ height }, i) => !i || height <= bounds.height);
    const { shape, x, y } = bestPlace(fitting, obstacles, bounds, this.#home(notice));
    wrap(shape);
    Object.assign(style, { left: `${x - bounds.x}px`, top: `${y - bounds.y}px` });
  }

  /**
   * Under the columns. On a phone held sideways, a button is at the edge, by the thumb.
   * @param {HTMLElement} notice
   */
  #home(notice) {
    const { x, y } = this.#tableau.root.getBoundingClientRect();
    const { width, railWidth, margin, room, low } = this.#tableau.layout;
    const across = low && notice.querySelector(".button") ? width : (width - railWidth) / 2;
    return { x: x + across, y: y + margin + room };
  }

  /** @returns {Obstacle[]} */
  #obstacles() {
    const { root, layout, slots } = this.#tableau;
    const origin = root.getBoundingClientRect();
    const cards = this.#tableau.stretches().map(({ box, kind }) => ({
      ...box,
      x: origin.x + box.x,
      y: origin.y + box.y,
      weight: WEIGHTS[kind],
    }));
    const all = (/** @type {string} */ selector, /** @type {number} */ weight) =>
      [...byId("table").querySelectorAll(selector)].map((part) => ({ ...boxOf(part), weight }));
    const withCaption = (/** @type {Element} */ slot, /** @type {number} */ weight) => {
      const box = boxOf(slot);
      const width = Math.max(box.width, layout.railWidth);
      const x = box.x - (width - box.width) / 2;
      return { x, y: box.y, width, height: box.height + layout.caption, weight };
    };
    return [
      ...cards,
      ...all(".tool", WEIGHTS.control),
      ...all(".table-name, .table-figures", WEIGHTS.figure),
      withCaption(slots.stock, WEIGHTS.control),
      withCaption(slots.runs, WEIGHTS.figure),
    ].filter(({ width }) => width > 1);
  }
}

/**
 * @param {Element} element
 * @returns {Box}
 */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}
