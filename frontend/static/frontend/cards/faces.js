/** Builds cards from the shared drawings in templates/frontend/cards/art.html. */

const SVG = "http://www.w3.org/2000/svg";
const COURTS = "JQK";
const HALF_TURN = "rotate(180 50 70)";
const HEIGHT = 140;

/** The sizes of a rank, as multiples of its drawing. All but `full` are for the bold face. */
export const PRINT = {
  full: 0.86,
  smallest: 1,
  small: 1.26,
  medium: 1.35,
  large: 1.9,
  largest: 2.5,
};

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
 * A card's face, which fills its parent's width. cards.css makes a narrow one bold.
 * @param {string} card Rank then suit, like "TH".
 * @returns {SVGSVGElement}
 */
export function drawFace(card) {
  const [rank, suit] = card;
  const bold = boldFace(rank, suit, PRINT.small, HEIGHT);
  const compact = element("g", { class: "card-compact card-bold" }, paper(HEIGHT), ...bold);
  return drawCard(`suit-${suit}`, HEIGHT, fullFace(rank, suit), compact);
}

/**
 * A face of one large index, over one pip or a bust.
 * @param {string} card
 * @param {number} print One of `PRINT`.
 * @param {number} height In hundredths of the width.
 */
export function drawBoldFace(card, print, height) {
  const [rank, suit] = card;
  return drawCard(`card-bold suit-${suit}`, height, ...boldFace(rank, suit, print, height));
}

/** @returns {SVGSVGElement} */
export function drawBack(design = "web", height = HEIGHT) {
  const pattern = use(`back-${design}`, { transform: `scale(1 ${height / HEIGHT})` });
  const medallion = use("back-medallion", { transform: `translate(0 ${height / 2})` });
  return drawCard(`back-${design}`, height, pattern, medallion);
}

/**
 * How much of a covered card must show for its index to be read, in hundredths of its width.
 * @param {number} print
 */
export function indexDepth(print) {
  return 28 * print + 2.4;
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
 * @param {number} height
 * @param {SVGElement[]} drawing
 */
function drawCard(className, height, ...drawing) {
  const attributes = { class: `card-drawing ${className}`, viewBox: `0 0 100 ${height}` };
  return element("svg", { ...attributes, "aria-hidden": "true" }, paper(height), ...drawing);
}

/** @param {number} height */
function paper(height) {
  const box = { x: 0.5, y: 0.5, width: 99, height: height - 1, rx: 7 };
  return element("rect", { class: "card-paper", ...box });
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function fullFace(rank, suit) {
  const index = () => [
    rankGlyph(rank, `translate(7.5 7) scale(${PRINT.full})`),
    pip(suit, 85.5, 15.5, 17),
  ];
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
 * @param {string} rank
 * @param {string} suit
 * @param {number} print
 * @param {number} height
 */
function boldFace(rank, suit, print, height) {
  const depth = indexDepth(print);
  const below = height - depth;
  const across = Math.min(print + 0.3, rank === "T" ? 2.05 : 2.5);
  // The picture sits low, so that a covered card shows its index alone.
  const bust = Math.min(1, below / 108);
  const seat = `translate(${50 - 50 * bust} ${height - HEIGHT * bust}) scale(${bust})`;
  return [
    COURTS.includes(rank)
      ? use(`bust-${rank}`, { transform: seat })
      : pip(suit, 50, height - Math.min(52, below / 2), Math.min(76, below * 0.65)),
    rankGlyph(
      rank,
      `translate(${6 + 2.3 * across} ${1.7 + 4.5 * print}) scale(${across} ${print})`,
    ),
    pip(suit, 78, depth / 2 + 1, Math.min(37, depth - 7)),
  ];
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
