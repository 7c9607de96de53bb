/**
 * Where everything lies on a tableau of a given size, in pixels. Pure.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{x: number, y: number, turn?: number, scale?: number, buried?: boolean}} Place
 * @typedef {ReturnType<typeof measure>} Layout
 */

/** @import {Column} from "../position.js" */
import { indexDepth, PRINT } from "../../cards/faces.js";
import { COLUMNS, RANKS, RUNS_TO_WIN } from "../position.js";

/** A card's height over its width. An upright phone has only height to spare, so cards take it. */
const SHAPE = { usual: 1.4, tallest: 2.1 };
/** Narrower cards are too small for the full face, and so are those of a lower tableau. */
const COMPACT_BELOW = { cardWidth: 56, height: 440 };
/** A tableau's least height in card widths, which lets a long column be read without folding. */
const DEPTH = { full: 6.8, compact: 6.1 };
/** The rail's width in columns, and the least that holds its captions. */
const RAIL = { columns: 1.2, least: 52 };
/** The gaps between five deals. A sixth packs them closer. */
const STOCK_STEPS = 4;

/**
 * The stock and the finished runs take a rail at the side of a wide tableau, where height is
 * scarce, and a tray at the foot of a tall one, under the thumb.
 * @param {number} width
 * @param {number} height
 * @param {boolean} [largePrint]
 */
export function measure(width, height, largePrint = false) {
  // An upright phone has no width to spare for a rail, even with a panel under the tableau.
  const wide = width > height * (width < 440 ? 1.5 : 1.15);
  const low = wide && height < COMPACT_BELOW.height;
  const widestPitch = wide
    ? Math.min(width / (COLUMNS + RAIL.columns + 0.05), (width - RAIL.least) / (COLUMNS + 0.05))
    : width / (COLUMNS + 0.1);
  const fitsAcross = widestPitch * (widestPitch < 50 ? 0.97 : 0.93);
  const fitsDown = Math.max(48, height / (low ? DEPTH.compact : DEPTH.full));
  const cardWidth = Math.floor(Math.min(fitsAcross, fitsDown));
  const compact = low || cardWidth < COMPACT_BELOW.cardWidth;
  const tall = compact && !wide;
  const shape = tall
    ? clamp(height / (cardWidth || 1) / 10, SHAPE.usual, SHAPE.tallest)
    : SHAPE.usual;
  const cardHeight = tall ? Math.round(cardWidth * shape) : cardWidth * shape;
  const pitch = Math.min(widestPitch, cardWidth * 1.25);
  const margin = Math.round(Math.max(6, cardWidth * 0.12));
  const railWidth = wide ? Math.max(RAIL.least, pitch * RAIL.columns) : 0;
  const left = (width - pitch * COLUMNS - railWidth + (wide ? pitch * 0.05 : 0)) / 2;
  const prints = printsFor(compact, wide, largePrint).map((print) => ({
    print,
    strip: (cardWidth * indexDepth(print)) / 100,
  }));
  const spacing = compact ? (wide ? 0.38 : 0.54) : wide ? 0.26 : 0.42;
  /** One line of a caption, as tableau.css sizes it. */
  const line = Math.ceil(Math.max(12, cardWidth * 0.16) * 1.2);
  const size = { width, height, cardWidth, cardHeight, pitch, margin, left, railWidth, line };
  return {
    ...size,
    wide,
    /** As on a phone held sideways. */
    low,
    /** Equal for layouts that can share their pictures. */
    deck: `${(cardHeight / cardWidth).toFixed(2)} ${prints[0].print}`,
    ...(wide ? rail(size) : tray(size)),
    /** Each size of rank, largest first, with the strip of a covered card that shows it. */
    prints,
    readable: prints[prints.length - 1].strip,
    /** The most that shows of a covered card, face up and face down. */
    roomy: Math.max(cardHeight * spacing, prints[0].strip * 1.04),
    roomyDown: Math.max(7, cardHeight * (tall ? 0.38 : wide ? 0.14 : 0.26)),
  };
}

/**
 * @param {boolean} compact
 * @param {boolean} wide
 * @param {boolean} largePrint
 */
function printsFor(compact, wide, largePrint) {
  const { full, smallest, small, medium, large, largest } = PRINT;
  if (!largePrint) return compact ? (wide ? [small, smallest] : [large, small]) : [full];
  return compact && !wide ? [largest, large] : [large, medium];
}

/**
 * @typedef {Record<"width" | "height" | "cardWidth" | "cardHeight" | "pitch" | "margin" | "left" |
 *   "railWidth" | "line", number>} Size
 * @param {Size} size
 */
function rail({ height, cardWidth, cardHeight, pitch, margin, left, railWidth, line }) {
  const x = Math.round(left + pitch * COLUMNS + (railWidth - cardWidth) / 2);
  const caption = 3 * line + margin;
  const stock = { x, y: margin, width: cardWidth, height: cardHeight * 1.3 };
  const y = stock.y + stock.height + caption + margin;
  const runsHeight = clamp(height - y - caption, cardHeight, cardHeight * 2.9);
  const runs = { x, y, width: cardWidth, height: runsHeight };
  return { room: height - 2 * margin, stock, runs, caption };
}

/** @param {Size} size */
function tray({ width, height, cardWidth, cardHeight, margin, left, line }) {
  const caption = line + margin;
  const y = Math.round(height - cardHeight - caption);
  const x = left + margin;
  const stockWidth = cardWidth * 2.25;
  return {
    room: y - 2 * margin,
    stock: { x: width - x - stockWidth, y, width: stockWidth, height: cardHeight },
    runs: { x, y, width: cardWidth * 5, height: cardHeight },
    caption,
  };
}

/**
 * The left edge of a column's cards.
 * @param {Layout} layout
 * @param {number} column
 */
export function columnX({ left, pitch, cardWidth }, column) {
  return Math.round(left + pitch * column + (pitch - cardWidth) / 2);
}

/**
 * The top of each card of a column, face-down ones first. A growing column tightens its
 * face-down cards, then its face-up ones, then takes a smaller print. When even that no longer
 * fits it folds, and only the cards around `focus` stay open.
 * @param {Layout} layout
 * @param {Column} column
 * @param {number} [focus] An index into the face-up cards. The last by default.
 */
export function fan(layout, { hidden, cards }, focus = cards.length - 1) {
  const { cardHeight, readable, roomy, roomyDown, prints, margin } = layout;
  const room = layout.room - cardHeight;
  const covered = Math.max(0, cards.length - 1);
  const spare = (room - covered * roomy) / Math.max(1, hidden);
  const down = clamp(spare, Math.max(2, layout.cardWidth * 0.049), roomyDown);
  const rest = room - hidden * down;
  const even = Math.min(roomy, rest / Math.max(1, covered));
  const ups = even >= readable ? Array(covered).fill(even) : fold(covered, rest, readable, focus);
  const tops = [margin];
  for (const step of [...Array(hidden).fill(down), ...ups]) tops.push(tops[tops.length - 1] + step);
  const { print } = prints.find(({ strip }) => strip <= even) ?? prints[prints.length - 1];
  return { tops: tops.slice(0, hidden + cards.length), print, folded: even < readable };
}

/**
 * @param {number} covered
 * @param {number} room
 * @param {number} readable
 * @param {number} focus
 */
function fold(covered, room, readable, focus) {
  const tightest = Math.min(readable / 5, room / covered / 3);
  const open = Math.max(1, Math.floor((room - covered * tightest) / (readable - tightest)));
  const tight = (room - open * readable) / (covered - open);
  const first = clamp(focus - Math.floor(open / 2), 0, covered - open);
  return Array.from({ length: covered }, (_, i) =>
    i >= first && i < first + open ? readable : tight,
  );
}

/**
 * Each deal left shows as one card back.
 * @param {Layout} layout
 * @param {number} count
 * @returns {Place[]} The card dealt last comes first.
 */
export function stockPlaces({ stock, wide, cardWidth, cardHeight }, count) {
  const short = (COLUMNS - (count % COLUMNS)) % COLUMNS;
  const steps = Math.max(STOCK_STEPS, Math.ceil(count / COLUMNS) - 1);
  return Array.from({ length: count }, (_, i) => {
    const along = Math.floor((i + short) / COLUMNS) / steps;
    return {
      x: stock.x + (wide ? 0 : (stock.width - cardWidth) * (1 - along)),
      y: stock.y + (wide ? (stock.height - cardHeight) * along : 0),
      buried: (i + short) % COLUMNS !== COLUMNS - 1,
    };
  });
}

/**
 * @param {Layout} layout
 * @param {number} index Among all the cards of the finished runs.
 * @returns {Place}
 */
export function runPlace({ runs, cardWidth, cardHeight }, index) {
  const along = Math.floor(index / RANKS.length) / (RUNS_TO_WIN - 1);
  return {
    x: runs.x + (runs.width - cardWidth) * along,
    y: runs.y + (runs.height - cardHeight) * along,
    buried: index % RANKS.length !== RANKS.length - 1,
  };
}

/**
 * A won game spreads its eight runs like a spider's legs.
 * @param {Layout} layout
 * @param {number} index
 * @returns {Place}
 */
export function victoryPlace({ width, room, margin, cardWidth, cardHeight }, index) {
  const inward = (index % RANKS.length) / (RANKS.length - 1);
  const angle = 2 * Math.PI * (Math.floor(index / RANKS.length) / RUNS_TO_WIN + inward * 0.13);
  const reach = 1 - inward * 0.78;
  const across = Math.min(width - cardHeight * 1.1, room * 1.5) / 2;
  const down = Math.min(room - cardHeight * 0.8, width * 1.3) / 2;
  return {
    x: (width - cardWidth) / 2 + Math.sin(angle) * across * reach,
    y: margin + (room - cardHeight) / 2 - Math.cos(angle) * down * reach,
    turn: angle,
    scale: 0.78 - inward * 0.4,
  };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
