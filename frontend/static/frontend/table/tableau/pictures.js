/** @import {Layout} from "./layout.js" */
import { drawBack, drawBoldFace, drawFace, PRINT } from "../../cards/faces.js";
import { fullRun } from "../position.js";

const SVG = "http://www.w3.org/2000/svg";
/** What cards.css sets. An image cannot see the page's style sheets. */
const PAINT = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"];
const PREPARE_EVERY_MS = 30;
const DECK_SETTINGS = ["data-four-colour", "data-large-print", "data-back"];

const dark = matchMedia("(prefers-color-scheme: dark)");

/**
 * The cards as self-contained SVG images. Inline, their thousands of shapes are sorted into
 * layers again on every frame of a drag; as images, each card is one thing to paint.
 */
export class Pictures {
  #studio;
  /** @type {Map<string, HTMLImageElement>} Holding an image keeps it parsed. */
  #images = new Map();
  /** @type {Set<string>} */
  #suits = new Set();
  #timer = 0;
  #height = 0;
  #usualPrint = 0;

  /**
   * @param {HTMLElement} root
   * @param {() => void} changed Called when the deck's look changes.
   */
  constructor(root, changed) {
    this.#studio = root.appendChild(document.createElement("div"));
    this.#studio.className = "tableau-studio";
    dark.addEventListener("change", changed);
    const settings = new MutationObserver(changed);
    settings.observe(document.documentElement, { attributeFilter: DECK_SETTINGS });
  }

  /**
   * @param {string | null} face Null for the back.
   * @param {number} [print]
   */
  address(face, print = this.#usualPrint) {
    if (face && !this.#suits.has(face[1])) {
      this.#suits.add(face[1]);
      this.#prepareLater();
    }
    const key = face ? face + print : "";
    const image = this.#images.get(key) ?? new Image();
    image.src ||= this.#capture(this.#draw(face, print));
    this.#images.set(key, image);
    return image.src;
  }

  /**
   * Starts afresh, with cards of this layout's shape and print.
   * @param {Layout} layout
   */
  reset({ cardWidth, cardHeight, prints }) {
    this.#height = Math.round((100 * cardHeight) / (cardWidth || 1));
    this.#usualPrint = prints[0].print;
    this.#images.clear();
    this.#suits.clear();
  }

  /**
   * @param {string | null} face
   * @param {number} print
   */
  #draw(face, print) {
    if (!face) return drawBack(document.documentElement.dataset.back, this.#height);
    return print === PRINT.full ? drawFace(face) : drawBoldFace(face, print, this.#height);
  }

  /** Draws the rest of each suit seen, a card at a time, so that a deal finds them ready. */
  #prepareLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const next = [...this.#suits]
        .flatMap(fullRun)
        .find((face) => !this.#images.has(face + this.#usualPrint));
      if (!next) return;
      this.address(next);
      this.#prepareLater();
    }, PREPARE_EVERY_MS);
  }

  /** @param {SVGSVGElement} drawing */
  #capture(drawing) {
    this.#studio.append(drawing);
    const unused = [...drawing.children].filter(
      (part) => getComputedStyle(part).display === "none",
    );
    for (const part of unused) part.remove();
    expand(drawing);
    const parts = [...drawing.querySelectorAll("*")];
    // All reads come before any write, or each write would make the browser restyle.
    const paints = parts.map((part) => {
      const style = getComputedStyle(part);
      return PAINT.map((name) => [name, style.getPropertyValue(name)]);
    });
    drawing.remove();
    parts.forEach((part, i) => {
      for (const [name, value] of paints[i]) part.setAttribute(name, value);
    });
    const markup = new XMLSerializer().serializeToString(drawing);
    return `data:image/svg+xml,${encodeURIComponent(markup)}`;
  }
}

/**
 * Replaces each reference to the page's shared drawings with a copy.
 * @param {Element} drawing
 */
function expand(drawing) {
  for (const use of drawing.querySelectorAll("use")) {
    const group = document.createElementNS(SVG, "g");
    for (const { name, value } of use.attributes) group.setAttribute(name, value);
    group.append(document.getElementById(use.href.baseVal.slice(1))?.cloneNode(true) ?? "");
    group.firstElementChild?.removeAttribute("id");
    expand(group);
    use.replaceWith(group);
  }
}
