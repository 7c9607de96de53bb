/** Builds cards from the shared drawings in templates/frontend/cards/art.html. */

const SVG = "http://www.w3.org/2000/svg";
const COURTS = "JQK";
const HALF_TURN = "rotate(180 50 70)";

/**
 * Pip centres from the top of the card down to its middle. `paired` ones repeat, inverted, in
 * the lower half.
 * @type {Record<string, {size: number, paired: number[][], single?: number[][]}>}
 */
const LAYOUTS = {
  2: { size: 26, paired: [[50, 43]] },
  3: { size: 24, paired: [[50, 41]], single: [[50, 70]] },
  4: { size: 24, paired: row(44) },
  5: { size: 24, paired: row(44), single: [[50, 70]] },
  6: { size: 22, paired: row(41), single: row(70) },
  7: { size: 21, paired: row(41), single: [...row(70), [50, 55.5]] },
  8: { size: 21, paired: [...row(41), [50, 55.5]], single: row(70) },
  9: { size: 19, paired: [...row(38.5), ...row(59.5)], single: [[50, 70]] },
  T: { size: 19, paired: [...row(38.5), ...row(59.5), [50, 49]] },
};

/**
 * A card's face, which fills its parent's width.
 * @param {string} card Rank then suit, like "TH".
 * @returns {SVGSVGElement}
 */
export function drawFace(card) {
  const [rank, suit] = card;
  return drawCard(`suit-${suit}`, fullFace(rank, suit), compactFace(rank, suit));
}

/** @returns {SVGSVGElement} */
export function drawBack() {
  return drawCard("card-art-back", use("card-back"));
}

/**
 * A lone pip in its suit's colour.
 * @param {string} suit
 * @returns {SVGSVGElement}
 */
export function drawSuit(suit) {
  const attributes = {
    class: `card-pip suit-${suit}`,
    viewBox: "-11 -11 22 22",
  };
  return element("svg", { ...attributes, "aria-hidden": "true" }, use(`pip-${suit}`));
}

/**
 * @param {string} className
 * @param {SVGElement[]} drawing
 */
function drawCard(className, ...drawing) {
  return element(
    "svg",
    {
      class: `card-drawing ${className}`,
      viewBox: "0 0 100 140",
      "aria-hidden": "true",
    },
    element("rect", {
      class: "card-paper",
      x: 0.5,
      y: 0.5,
      width: 99,
      height: 139,
      rx: 7,
    }),
    ...drawing,
  );
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function fullFace(rank, suit) {
  const index = () => [rankGlyph(rank, "translate(7.5 7) scale(.86)"), pip(suit, 85.5, 15.5, 17)];
  return element("g", { class: "card-full" }, ...picture(rank, suit), ...bothWaysUp(index));
}

/**
 * What lies between a card's indices.
 * @param {string} rank
 * @param {string} suit
 * @returns {SVGElement[]}
 */
function picture(rank, suit) {
  if (COURTS.includes(rank)) {
    const figure = bothWaysUp(() => [use(`court-${rank}`)]);
    return [use("court-niche"), ...figure, use("court-belt"), pip(suit, 50, 70, 8.5)];
  }
  if (rank === "A") {
    return suit === "S" ? [use("ace-of-spades")] : [use("ace-ring"), pip(suit, 50, 70, 40)];
  }
  const { size, paired, single = [] } = LAYOUTS[rank];
  const pips = (/** @type {number[][]} */ centres) =>
    centres.map(([x, y]) => pip(suit, x, y, size));
  return [...bothWaysUp(() => pips(paired)), ...pips(single)];
}

/** @param {() => SVGElement[]} drawHalf */
function bothWaysUp(drawHalf) {
  return [element("g", { transform: HALF_TURN }, ...drawHalf()), ...drawHalf()];
}

/**
 * The face that cards.css shows on narrow cards.
 * @param {string} rank
 * @param {string} suit
 */
function compactFace(rank, suit) {
  return element(
    "g",
    { class: "card-compact" },
    COURTS.includes(rank) ? use(`bust-${rank}`) : pip(suit, 50, 89, 66),
    rankGlyph(rank, "translate(10 7.3) scale(1.56 1.26)"),
    pip(suit, 77, 20, 31),
  );
}

/** @param {number} y */
function row(y) {
  return [29, 71].map((x) => [x, y]);
}

/**
 * @param {string} rank
 * @param {string} transform
 */
function rankGlyph(rank, transform) {
  return use(`rank-${rank}`, { class: "card-rank", transform });
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
function pip(suit, x, y, height) {
  return use(`pip-${suit}`, {
    transform: `translate(${x} ${y}) scale(${height / 20})`,
  });
}

/**
 * @param {string} id
 * @param {Record<string, string>} [attributes]
 */
function use(id, attributes) {
  return element("use", { href: `#${id}`, ...attributes });
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 * @returns {SVGElementTagNameMap[Name]}
 */
function element(name, attributes, ...children) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}
