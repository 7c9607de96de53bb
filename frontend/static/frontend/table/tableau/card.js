/** @import {Place} from "./layout.js" */
/** @import {Pictures} from "./pictures.js" */

const FLIP = ["scaleX(1)", "scaleX(0)", "scaleX(1)"];
const FLIP_MS = 170;
/** The fast part of the transition in tableau.css. */
const FLIGHT_MS = 150;

/** One of the 104 cards on the screen. It touches the DOM only when something has changed. */
export class Card {
  /** @type {string | null} */
  face = null;
  element = document.createElement("div");

  #pictures;
  #image = new Image();
  /** @type {Place | undefined} */
  #place;
  #look = "";
  /** @type {number | undefined} */
  #print;
  #leavesAt = 0;
  #flip = 0;

  /** @param {Pictures} pictures */
  constructor(pictures) {
    this.#pictures = pictures;
    this.#image.alt = "";
    this.element.append(this.#image);
  }

  /**
   * @param {string | null} face
   * @param {boolean} animate
   */
  turn(face, animate) {
    if (face === this.face) return;
    this.face = face;
    this.element.dataset.card = face ?? "";
    clearTimeout(this.#flip);
    if (!animate) return this.repaint();
    // Flight hides the change, and ten more animations would cost a slow phone its frames.
    const untilLeaving = this.#leavesAt - performance.now();
    const isFlying = untilLeaving > -FLIGHT_MS;
    if (!isFlying) this.#image.animate({ transform: FLIP }, FLIP_MS);
    this.#flip = setTimeout(() => this.repaint(), isFlying ? untilLeaving : FLIP_MS / 2);
  }

  repaint() {
    this.#image.src = this.#pictures.address(this.face, this.#print);
  }

  /** @param {number} print */
  setPrint(print) {
    if (print === this.#print) return;
    this.#print = print;
    if (this.face) this.repaint();
  }

  /**
   * @param {Place} place
   * @param {string} look Class names.
   * @param {number} delay Milliseconds before it sets off.
   */
  put(place, look, delay) {
    this.moveTo(place, delay);
    const className = `tableau-card ${look}${place.buried ? " is-buried" : ""}`;
    if (className !== this.#look) {
      this.#look = className;
      this.element.className = className;
    }
  }

  /**
   * @param {Place} place
   * @param {number} delay
   */
  moveTo(place, delay) {
    const { x, y, turn = 0, scale = 1 } = place;
    if (x === this.#place?.x && y === this.#place.y) return;
    const shift = `translate(${onPixel(x)}px, ${onPixel(y)}px)`;
    this.#place = place;
    this.#leavesAt = performance.now() + delay;
    this.element.style.transitionDelay = `${delay}ms`;
    this.element.style.transform = `${shift} rotate(${turn}rad) scale(${scale})`;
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
