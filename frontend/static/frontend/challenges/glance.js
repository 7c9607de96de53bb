/** Which lines a board shows, and in what order. Pure. views/glance.py does this for other lists. */

/** @import {HouseGame} from "./house.js" */
/** @import {Entry} from "./rows.js" */
import { isAbove, nextToBeat } from "./house.js";

/**
 * @typedef {object} Page
 * @property {number} total
 * @property {Entry[]} entries
 * @property {Entry | null} me
 * @property {Entry[]} neighbours
 * @property {HouseGame[]} house
 *
 * @typedef {{entry?: Entry, mark?: HouseGame, gap?: number}} Line It has one of the three.
 */

/**
 * The top, the reader, those around them, and the next computer player to beat.
 * @param {Page} page The first.
 * @param {number} top
 * @param {number} around On each side of the reader.
 */
export function atAGlance(page, top, around) {
  const { me, total } = page;
  const isShort = total <= top + 2 * around + 1;
  const shown = known(page).filter(
    ({ rank }) => isShort || rank <= top || (me && Math.abs(rank - me.rank) <= around),
  );
  const next = nextToBeat(page.house, me);
  return lines(shown, next ? [next] : [], total);
}

/**
 * A whole page. The reader's row is on every page, and each mark on the first that it can be.
 * @param {Page} page
 */
export function inFull(page) {
  const [first] = page.entries;
  const marks = page.house.filter((game) => !(first?.rank > 1 && isAbove(game, first)));
  return lines(known(page), marks, 0);
}

/**
 * The neighbours may be older than the entries, and are left out while the two disagree.
 * @param {Page} page
 */
function known({ entries, me, neighbours }) {
  if (!me) return entries;
  const agree = neighbours.some(({ game, rank }) => game === me.game && rank === me.rank);
  const isListed = (/** @type {Entry} */ { game, rank }) =>
    entries.some((entry) => entry.game === game || (entry.rank === rank && game !== me.game));
  const others = (agree ? neighbours : [me]).filter((entry) => !isListed(entry));
  return [...entries, ...others].sort((one, other) => one.rank - other.rank);
}

/**
 * @param {Entry[]} shown
 * @param {HouseGame[]} marks
 * @param {number} total If a gap at the end is to be marked.
 * @returns {Line[]}
 */
function lines(shown, marks, total) {
  /** @type {Line[]} */
  const listed = shown.flatMap((entry, index) => {
    const gap = (shown[index + 1]?.rank ?? total + 1) - entry.rank - 1;
    return gap > 0 ? [{ entry }, { gap }] : [{ entry }];
  });
  // Best first, so that each goes in below the marks that beat it.
  for (const mark of [...marks].sort((one, other) => other.merit - one.merit)) {
    const beaten = listed.findIndex(({ entry }) => entry && isAbove(mark, entry));
    listed.splice(beaten < 0 ? listed.length : beaten, 0, { mark });
  }
  return listed;
}
