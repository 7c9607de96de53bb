/** @import {Tableau, Point, Tail} from "../tableau/tableau.js" */
/** @import {Hand} from "./hand.js" */

/** A press may wander this many pixels and still be a tap. */
const SLOP = { mouse: 4, other: 9 };
const DOUBLE_TAP_MS = 450;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {Point} start
 * @property {Tail} tail
 * @property {number} seq Of the position that was pressed.
 * @property {boolean} byMouse
 * @property {"tap" | "drag" | "leaf" | "void"} mode A void one was interrupted, and does nothing.
 */

/** Drags, taps and double taps on the columns, by mouse, finger or pen. */
export class Gestures {
  #tableau;
  #hand;
  #oneTap;
  /** @type {Press | null} */
  #press = null;
  #liftedAt = Number.NEGATIVE_INFINITY;
  #lastTap = { column: -1, at: 0 };

  /**
   * @param {Tableau} tableau
   * @param {Hand} hand
   * @param {() => boolean} [oneTap] Whether a single tap sends a card to the best column.
   */
  constructor(tableau, hand, oneTap = () => false) {
    this.#oneTap = oneTap;
    this.#tableau = tableau;
    this.#hand = hand;
    tableau.root.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    const interrupt = () => this.#interrupt();
    for (const type of ["pointercancel", "blur", "resize"]) addEventListener(type, interrupt);
    document.addEventListener("visibilitychange", interrupt);
    // These come first, so that the key or the new press finds the hand empty.
    const first = { capture: true };
    addEventListener("pointerdown", interrupt, first);
    addEventListener("keydown", ({ key }) => MODIFIERS.includes(key) || interrupt(), first);
    addEventListener("contextmenu", (event) => this.#menu(event));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return;
    this.#press = null;
    if (event.button !== 0) return;
    const start = pointOf(event);
    const tail = this.#tableau.tailAt(start);
    if (!tail) return this.#hand.release();
    const { seq } = this.#tableau.position;
    const byMouse = event.pointerType === "mouse";
    this.#press = { id: event.pointerId, start, tail, seq, byMouse, mode: "tap" };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    // A second button comes as a move, and so does the first news of a release that was missed.
    const changed = event.pointerType !== "touch" && event.buttons !== 1;
    if (event.pointerId === press?.id && (changed || this.#isStale(press))) this.#interrupt();
    if (!press || press.mode === "void") return this.#hover(event);
    if (event.pointerId !== press.id) return;
    const offset = offsetFrom(press.start, event);
    if (press.mode === "tap") {
      const slop = press.byMouse ? SLOP.mouse : SLOP.other;
      if (Math.hypot(offset.x, offset.y) < slop || !press.tail.count) return;
      press.mode = this.#leaf(press.tail, press.start) ? "leaf" : "drag";
      if (press.mode === "drag") this.#hand.lift(press.tail);
    }
    if (press.mode === "leaf") return void this.#leaf(press.tail, pointOf(event));
    this.#hand.carry(offset, () => this.#isOnFelt(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.id) return;
    if (this.#isStale(press) || !this.#isOnFelt(event)) this.#interrupt();
    this.#press = null;
    if (press.mode === "drag") this.#hand.drop(offsetFrom(press.start, event));
    if (press.mode !== "tap") return;
    // A press on bare felt that slid away to another column was no tap.
    const slid = Math.abs(offsetFrom(press.start, event).x) > SLOP.other;
    if (slid && this.#tableau.tailAt(pointOf(event))?.column !== press.tail.column) return;
    // A touch screen reader presses the very middle of a column, and means all of it.
    const { column } = press.tail;
    const sends = this.#oneTap() && this.#hand.canLift(press.tail);
    const whole = !sends && isAtMiddle(this.#tableau.slots.lanes[column], press.start);
    this.#tap(whole ? { column, count: 0 } : press.tail, event);
  }

  /** Puts back any cards that are being dragged, and ignores the rest of the press. */
  #interrupt() {
    if (this.#press?.mode === "drag") this.#hand.release();
    if (this.#press) this.#press.mode = "void";
  }

  /** @param {MouseEvent} event A finger that rests before it drags also asks for the menu. */
  #menu(event) {
    if (!this.#press) return;
    event.preventDefault();
    if (this.#press.byMouse) this.#interrupt();
  }

  /** @param {Press} press */
  #isStale({ seq }) {
    return seq !== this.#tableau.position.seq;
  }

  /**
   * Not over a bar, a sheet, the stock or the finished runs, nor out of the window.
   * @param {PointerEvent} event
   */
  #isOnFelt({ clientX, clientY }) {
    const { root, slots } = this.#tableau;
    const under = document.elementFromPoint(clientX, clientY);
    return [root, ...slots.lanes].some((element) => element === under);
  }

  /**
   * @param {Tail} tail
   * @param {PointerEvent} event
   */
  #tap(tail, event) {
    const hand = this.#hand;
    const { held } = hand;
    const { column, at } = this.#lastTap;
    // The second half of a double tap would send whichever card the first uncovered.
    const again = column === tail.column && event.timeStamp - at < DOUBLE_TAP_MS;
    if (again && !held && this.#oneTap()) return;
    this.#lastTap = { column: tail.column, at: event.timeStamp };
    if (held?.column === tail.column) {
      // The second tap may land a card off, as strips are thinner than fingers.
      const near = !tail.count || Math.abs(tail.count - held.count) <= 1;
      if (near && event.timeStamp - this.#liftedAt < DOUBLE_TAP_MS) return hand.sendToBest("tap");
      if (!tail.count || tail.count === held.count) return hand.release();
    } else if (held) {
      // A tap on a card where the held ones do not fit is most often a change of mind.
      if (hand.place(tail.column, "tap") || !hand.canLift(tail)) return;
    }
    if (this.#leaf(tail, pointOf(event))) return;
    hand.lift(tail);
    this.#liftedAt = event.timeStamp;
    if (tail.count && this.#oneTap()) hand.sendToBest("tap");
  }

  /**
   * Opens a folded column at `point`, if the press was on one of its buried cards.
   * @param {Tail} pressed
   * @param {Point} point
   */
  #leaf(pressed, point) {
    const focus = this.#tableau.leafAt(pressed.column, point);
    if (!focus || !pressed.count || this.#hand.canLift(pressed)) return false;
    this.#hand.release();
    this.#tableau.mark({ focus });
    return true;
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const tail = this.#tableau.tailAt(pointOf(event));
    const grabbable = tail !== null && this.#hand.canLift(tail);
    for (const lane of this.#tableau.slots.lanes) {
      lane.classList.toggle("is-grabbable", grabbable && lane === event.target);
    }
  }
}

/**
 * @param {Element} element
 * @param {Point} point
 */
function isAtMiddle(element, point) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return Math.hypot(x + width / 2 - point.x, y + height / 2 - point.y) < 1.5;
}

/** @param {PointerEvent} event */
function pointOf({ clientX, clientY }) {
  return { x: clientX, y: clientY };
}

/**
 * @param {Point} start
 * @param {PointerEvent} event
 */
function offsetFrom(start, { clientX, clientY }) {
  return { x: clientX - start.x, y: clientY - start.y };
}
