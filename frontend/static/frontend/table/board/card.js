/** @import {Place} from "./layout.js" */
import { drawBack, drawFace } from "../../cards/faces.js";

const HALF_FLIP_MS = 80;

/** One of the 104 cards on the screen. It touches the DOM only when something has changed. */
export class Card {
  /** @type {string | null} */
  face = null;
  element = document.createElement("div");

  /** @type {SVGSVGElement | null} Drawn when first seen: most of the stock never is. */
  #drawing = null;
  #transform = "";
  #look = "";
  #leavesAt = 0;

  /**
   * @param {string | null} face
   * @param {boolean} animate
   */
  turn(face, animate) {
    if (face === this.face) return;
    const old = this.#drawing;
    this.face = face;
    this.element.dataset.card = face ?? "";
    this.#drawing = face ? drawFace(face) : drawBack();
    if (!old || !animate) return this.element.replaceChildren(this.#drawing);
    this.element.replaceChildren(old, this.#drawing);
    const delay = Math.max(0, this.#leavesAt - performance.now());
    const flat = { transform: "scaleX(0)" };
    const duration = HALF_FLIP_MS;
    old.animate([{}, flat], { delay, duration, easing: "ease-in", fill: "forwards" });
    this.#drawing.animate([flat, {}], {
      delay: delay + duration,
      duration,
      easing: "ease-out",
      fill: "backwards",
    }).onfinish = () => old.remove();
  }

  /**
   * @param {Place} place
   * @param {string} look Class names.
   * @param {number} delay Milliseconds before it sets off.
   */
  put({ x, y, turn = 0, scale = 1, buried = false }, look, delay) {
    const shift = `translate(${onPixel(x)}px, ${onPixel(y)}px)`;
    const transform = `${shift} rotate(${turn}rad) scale(${scale})`;
    if (transform !== this.#transform) {
      this.#transform = transform;
      this.#leavesAt = performance.now() + delay;
      this.element.style.transitionDelay = `${delay}ms`;
      this.element.style.transform = transform;
    }
    const className = `board-card ${look}${buried ? " is-buried" : ""}`;
    if (className !== this.#look) {
      this.#look = className;
      this.element.className = className;
    }
    if (!buried && !this.#drawing) {
      this.#drawing = drawBack();
      this.element.append(this.#drawing);
    }
  }

  /** @param {number} layer */
  raise(layer) {
    this.element.style.zIndex = String(layer);
  }
}

/**
 * A card that lies between the screen's pixels is blurred.
 * @param {number} length
 */
function onPixel(length) {
  return Math.round(length * devicePixelRatio) / devicePixelRatio;
}
