/** @import {Tableau, Point, Tail} from "../tableau/tableau.js" */
/** @import {Hand} from "./hand.js" */

/** A press may wander this many pixels and still be a tap. */
const SLOP = { mouse: 4, other: 9 };
const DOUBLE_TAP_MS = 450;

/** Drags, taps and double taps on the columns, by mouse, finger or pen. */
export class Gestures {
  #tableau;
  #hand;
  #oneTap;
  /** @type {{id: number, start: Point, tail: Tail, mode: "tap" | "drag" | "leaf"} | null} */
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
    const { root } = tableau;
    const options = { signal: tableau.lifetime };
    root.addEventListener("pointerdown", (event) => this.#down(event), options);
    addEventListener("pointermove", (event) => this.#move(event), options);
    addEventListener("pointerup", (event) => this.#up(event), options);
    addEventListener("pointercancel", (event) => this.#cancel(event), options);
    root.addEventListener("contextmenu", (event) => this.#press && event.preventDefault(), options);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const start = pointOf(event);
    const tail = this.#tableau.tailAt(start);
    if (!tail) return this.#hand.release();
    this.#press = { id: event.pointerId, start, tail, mode: "tap" };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press) return this.#hover(event);
    if (event.pointerId !== press.id) return;
    const offset = offsetFrom(press.start, event);
    if (press.mode === "tap") {
      const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.other;
      if (Math.hypot(offset.x, offset.y) < slop || !press.tail.count) return;
      press.mode = this.#leaf(press.tail, press.start) ? "leaf" : "drag";
      if (press.mode === "drag") this.#hand.lift(press.tail);
    }
    if (press.mode === "drag") this.#hand.carry(offset);
    else this.#leaf(press.tail, pointOf(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.id) return;
    this.#press = null;
    if (press.mode === "drag") this.#hand.drop(offsetFrom(press.start, event));
    if (press.mode !== "tap") return;
    // A touch screen reader presses the very middle of a column, and means all of it.
    const { column } = press.tail;
    const whole = isAtMiddle(this.#tableau.furniture.lanes[column], press.start);
    this.#tap(whole ? { column, count: 0 } : press.tail, event);
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    if (event.pointerId !== this.#press?.id) return;
    this.#press = null;
    this.#hand.release();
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
    for (const lane of this.#tableau.furniture.lanes) {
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
