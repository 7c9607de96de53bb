/** @import {Move, Position, Targets} from "../position.js" */
/** @import {Place} from "./layout.js" */
import { COLUMNS, PACK, parseMove } from "../position.js";
import { Card } from "./card.js";
import { clamp, columnX, fan, measure, runPlace, stockPlaces, victoryPlace } from "./layout.js";
import { Pictures } from "./pictures.js";
import { faces, RUNS, rearrange, STOCK } from "./piles.js";
import { Slots } from "./slots.js";
import { inRows, STAGGER, stagger } from "./stagger.js";
import { stretchesOf } from "./stretches.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{column: number, count: number}} Tail The last `count` cards of a column.
 * @typedef {object} Marks
 * @property {Tail | null} held Cards picked up.
 * @property {Point | null} carried How far the held cards have been dragged.
 * @property {number[]} targets Columns to light up.
 * @property {number | null} aim The target that a drop would choose.
 * @property {string | null} hint An action to point out.
 * @property {Move | null} last The move that led to this position.
 * @property {Tail | null} focus Keeps this tail's first card readable in a folded column.
 * @property {number[]} veiled How many of each column's first cards to tint as really face down.
 */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Draws any position, and animates from whichever it drew before. It fills `root`, redraws at
 * most once a frame, and knows nothing of the rules, input or the network.
 *
 * Its page needs `cards/art.html`, `cards/cards.css` and `tableau/tableau.css`. It follows
 * `data-large-print`, `data-four-colour`, `data-shade` and `data-back` on `<html>`.
 */
export class Tableau {
  #layout = measure(0, 0);
  #position;
  #legal;
  #pictures;
  /** @type {Position | null} */
  #drawn = null;
  /** @type {Marks} */
  #marks = {
    held: null,
    carried: null,
    targets: [],
    aim: null,
    hint: null,
    last: null,
    focus: null,
    veiled: [],
  };
  /** @type {Card[][]} */
  #piles = Array.from({ length: RUNS + 1 }, () => []);
  #topLayer = 0;
  #frame = 0;
  #isOutdated = false;
  #jump = true;
  #onDrawn = () => {};

  /**
   * @param {HTMLElement} root
   * @param {Position} position
   * @param {Targets} legal
   * @param {{playable?: boolean, mayDeal?: boolean, dealIn?: boolean, drawn?: () => void}} [options]
   *   `dealIn` deals the first position out of the stock. `drawn` hears of each drawing but those
   *   of a drag.
   */
  constructor(root, position, legal, options = {}) {
    const { playable = false, mayDeal = playable, dealIn = false, drawn = () => {} } = options;
    this.root = root;
    this.#position = position;
    this.#legal = legal;
    root.classList.add("tableau");
    this.slots = new Slots(root, playable, mayDeal);
    this.#pictures = new Pictures(root, () => this.#measure(true));
    this.#piles[STOCK] = Array.from({ length: PACK }, () => new Card(this.#pictures));
    const cards = root.appendChild(document.createElement("div"));
    cards.className = "tableau-cards";
    cards.append(...this.#piles[STOCK].map((card) => card.element));

    this.#measure();
    if (dealIn && !calm.matches) {
      const columns = position.columns.map(() => ({ hidden: 0, cards: [] }));
      this.#position = { ...position, columns, runs: [], stock: PACK };
    }
    this.#draw();
    this.#onDrawn = drawn;
    this.show(position, legal);
    new ResizeObserver(() => this.#measure()).observe(root);
  }

  get position() {
    return this.#position;
  }

  get layout() {
    return this.#layout;
  }

  get legal() {
    return this.#legal;
  }

  /**
   * @param {Position} position
   * @param {Targets} legal
   * @param {{animate?: boolean}} [options]
   */
  show(position, legal, { animate = true } = {}) {
    this.#position = position;
    this.#legal = legal;
    this.#jump ||= !animate;
    this.#schedule();
  }

  /** @param {Partial<Marks>} marks Those left out stay as they are. */
  mark(marks) {
    if (marks.held) {
      for (const card of this.#cardsOf(marks.held)) card.raise(++this.#topLayer);
    }
    Object.assign(this.#marks, marks);
    this.#schedule();
  }

  /**
   * Moves the held cards. On most frames of a drag, nothing else needs to be drawn.
   * @param {Point} carried
   * @param {number | null} aim
   */
  carry(carried, aim) {
    if (!this.#marks.carried || aim !== this.#marks.aim) return this.mark({ carried, aim });
    this.#marks.carried = carried;
    this.#frame ||= requestAnimationFrame(() => this.#onFrame());
  }

  /**
   * Shakes cards that cannot go where they were sent.
   * @param {Tail} tail
   */
  shake(tail) {
    if (calm.matches) return;
    const translate = ["0", "-4px", "4px", "-2px", "0"];
    for (const card of this.#cardsOf(tail)) card.element.animate({ translate }, 240);
  }

  /**
   * Points out an action until the `hint` mark is cleared. A move's cards lean towards its target.
   * @param {string} action
   */
  suggest(action) {
    const move = parseMove(action);
    const tail = move && { column: move.source, count: move.count };
    this.mark({ hint: action, focus: tail });
    if (!move || !tail || calm.matches) return;
    const lean = `${Math.sign(move.target - move.source) * this.#layout.cardWidth * 0.3}px`;
    const timing = { duration: 520, iterations: 2, easing: "ease-in-out" };
    for (const card of this.#cardsOf(tail)) {
      card.raise(++this.#topLayer);
      card.element.animate({ translate: ["0", lean, "0"] }, timing);
    }
  }

  /**
   * The tail that starts at the card under a point of the viewport: of no cards if the point
   * is below the column, and null if it is in no column.
   * @param {Point} point
   * @returns {Tail | null}
   */
  tailAt(point) {
    const { left, pitch, margin, room, cardHeight } = this.#layout;
    const { x, y } = this.#local(point);
    const column = Math.floor((x - left) / pitch);
    if (column < 0 || column >= COLUMNS || y > margin + room) return null;
    const { tops } = this.#fan(column);
    if (!tops.length || y > tops[tops.length - 1] + cardHeight) return { column, count: 0 };
    return { column, count: Math.min(tops.length, tops.filter((top) => top > y).length + 1) };
  }

  /**
   * For leafing through a folded column, whose face-up cards share its height evenly.
   * @param {number} column
   * @param {Point} point
   * @returns {Tail | null} Null unless the column is folded.
   */
  leafAt(column, point) {
    if (!this.#fan(column).folded) return null;
    const { length } = this.#position.columns[column].cards;
    const below = 1 - (this.#local(point).y - this.#layout.margin) / this.#layout.room;
    return { column, count: clamp(Math.ceil(below * length), 1, length) };
  }

  /**
   * The columns that a card from `column` overlaps once moved sideways, nearest first.
   * @param {number} column
   * @param {number} distance
   */
  columnsUnder(column, distance) {
    const at = column + distance / this.#layout.pitch;
    return [...this.#position.columns.keys()]
      .filter((other) => Math.abs(other - at) < 0.85)
      .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  }

  /** Where the cards of each column come to rest. */
  stretches() {
    const hint = parseMove(this.#marks.hint ?? "");
    return this.#position.columns.flatMap(({ hidden }, column) => {
      const hinted = hint?.source === column ? hint.count : Number(hint?.target === column);
      const counts = { hidden, playable: this.#legal[column].length, hinted };
      return stretchesOf(this.#layout, column, this.#fan(column).tops, counts);
    });
  }

  /** @param {Tail} tail */
  #cardsOf({ column, count }) {
    return count ? this.#piles[column].slice(-count) : [];
  }

  /** @param {Point} point */
  #local({ x, y }) {
    const box = this.root.getBoundingClientRect();
    return { x: x - box.x, y: y - box.y };
  }

  /** @param {boolean} [restyled] The deck's look has changed. */
  #measure(restyled = !this.#drawn) {
    const { clientWidth: width, clientHeight: height, style } = this.root;
    const old = this.#layout;
    if (!restyled && width === old.width && height === old.height) return;
    const layout = measure(width, height, "largePrint" in document.documentElement.dataset);
    this.#layout = layout;
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);
    style.setProperty("--rail-width", `${layout.railWidth}px`);
    this.root.classList.toggle("has-rail", layout.wide);
    this.slots.arrange(layout);
    if (restyled || layout.deck !== old.deck) {
      this.#pictures.reset(layout);
      for (const card of this.#piles.flat()) card.repaint();
    }
    this.show(this.#position, this.#legal, { animate: false });
  }

  #schedule() {
    this.#isOutdated = true;
    this.#frame ||= requestAnimationFrame(() => this.#onFrame());
  }

  #onFrame() {
    const { held } = this.#marks;
    this.#frame = 0;
    if (this.#isOutdated || !held) return this.#draw();
    const places = this.#places(held.column);
    for (const [i, card] of this.#piles[held.column].entries()) card.moveTo(places[i], 0);
  }

  #draw() {
    this.#isOutdated = false;
    const animate = !this.#jump && !calm.matches;
    const wanted = this.#position === this.#drawn ? null : faces(this.#position);
    const delays = wanted && this.#rearrange(wanted);
    this.root.classList.toggle("is-still", !animate);
    this.#piles.forEach((pile, p) => {
      // Marks touch only the columns.
      if (!wanted && !this.#jump && p >= COLUMNS) return;
      const places = this.#places(p);
      const look = this.#looks(p);
      const print = p < COLUMNS ? this.#fan(p).print : this.#layout.prints[0].print;
      pile.forEach((card, i) => {
        const depth = pile.length - i;
        card.setPrint(print);
        card.put(
          places[i],
          look(depth) + this.#trace(p, depth),
          (animate && delays?.get(card)) || 0,
        );
        if (wanted) card.turn(wanted[p][i], animate);
      });
    });
    this.#markSlots();
    if (wanted || this.#jump) this.slots.label(this.#position, this.#layout);
    // Commits the jump now, so that the next draw does not animate it.
    if (this.#jump) this.root.getBoundingClientRect();
    this.#drawn = this.#position;
    this.#jump = false;
    if (!this.#marks.carried) this.#onDrawn();
  }

  /**
   * Hands the cards their new parts.
   * @param {(string | null)[][]} wanted
   * @returns {Map<Card, number>} How long each should wait before it moves.
   */
  #rearrange(wanted) {
    const { piles, moved } = rearrange(this.#piles, wanted);
    const stock = new Set(this.#piles[STOCK]);
    this.#piles = piles;
    // A card only ever lands on top of a pile, so the latest to move can lie above all others.
    for (const card of piles.flat()) if (moved.has(card)) card.raise(++this.#topLayer);

    if (this.#position.status === "won") return stagger(piles[RUNS], STAGGER.victory);
    const dealt = inRows(piles.slice(0, COLUMNS), (card) => stock.has(card));
    const cleared = piles[RUNS].filter((card) => moved.has(card)).reverse();
    return new Map([
      ...stagger(dealt, dealt.length > COLUMNS ? STAGGER.opening : STAGGER.deal),
      ...stagger(cleared, STAGGER.run),
    ]);
  }

  /**
   * @param {number} pile
   * @returns {Place[]}
   */
  #places(pile) {
    const layout = this.#layout;
    const cards = this.#piles[pile];
    if (pile === STOCK) return stockPlaces(layout, cards.length);
    if (pile === RUNS) {
      const place = this.#position.status === "won" ? victoryPlace : runPlace;
      return cards.map((_, i) => place(layout, i));
    }
    const x = columnX(layout, pile);
    const { held, carried } = this.#marks;
    const lifted = cards.length - (held?.column === pile ? held.count : 0);
    return this.#fan(pile).tops.map((y, i) =>
      carried && i >= lifted ? { x: x + carried.x, y: y + carried.y } : { x, y },
    );
  }

  /** @param {number} index */
  #fan(index) {
    const column = this.#position.columns[index];
    const { focus } = this.#marks;
    const open = focus?.column === index ? column.cards.length - focus.count : undefined;
    return fan(this.#layout, column, open);
  }

  /**
   * @param {number} pile
   * @returns {(depth: number) => string} The classes of a card, counting the last as 1.
   */
  #looks(pile) {
    if (pile >= COLUMNS) return () => "";
    const { held, carried, targets, aim, hint, veiled } = this.#marks;
    const column = this.#position.columns[pile];
    const run = this.#legal[pile].length || 1;
    const move = parseMove(hint ?? "");
    return (depth) => {
      if (veiled[pile] && depth > column.cards.length - veiled[pile]) return "is-veiled";
      if (held?.column === pile && depth <= held.count) return carried ? "is-carried" : "is-held";
      if (move?.source === pile && depth <= move.count) return "is-hinted";
      if (depth > run) return depth <= column.cards.length ? "is-pinned" : "";
      if (depth > 1) return "";
      if (aim === pile || move?.target === pile) return "is-target is-aim";
      return targets.includes(pile) ? "is-target" : "";
    };
  }

  /**
   * The class that shows a card's part in the last move, if it had one.
   * @param {number} pile
   * @param {number} depth
   */
  #trace(pile, depth) {
    const { last, held } = this.#marks;
    if (held?.column === pile) return "";
    if (last?.target === pile && depth <= last.count) return " is-landed";
    return last?.source === pile && depth === 1 ? " is-left" : "";
  }

  #markSlots() {
    const { carried, targets, aim, hint, last } = this.#marks;
    const hinted = parseMove(hint ?? "")?.target;
    this.slots.lanes.forEach(({ classList }, i) => {
      const empty = !this.#piles[i].length;
      classList.toggle("is-target", empty && (targets.includes(i) || hinted === i));
      classList.toggle("is-left", empty && last?.source === i);
      classList.toggle("is-aim", empty && (aim === i || hinted === i));
    });
    this.slots.stock.classList.toggle("is-hinted", hint === "deal");
    this.root.classList.toggle("is-carrying", carried !== null);
    this.root.classList.toggle("is-won", this.#position.status === "won");
  }
}
