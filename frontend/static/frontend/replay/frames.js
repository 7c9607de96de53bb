/**
 * Where a replay's positions come from.
 *
 * @typedef {import("../table/position.js").Position & {action: string | null, elapsed_ms?: number}} Frame
 * @typedef {object} FrameSource
 * @property {number} last The number of moves. Frames run from 0, the opening, to this.
 * @property {(move: number) => Promise<Frame>} frame Rejects if the frame cannot be had now.
 */

import { request } from "../site/client.js";
import { advance } from "../table/rules.js";

/** Playing this close to the end of a page fetches the next one. */
const READ_AHEAD = 40;

/**
 * Frames from a route that pages them by `?start=`. A page is fetched when first needed.
 * @param {string} url
 * @param {{last: number, pageSize: number}} extent
 * @returns {FrameSource}
 */
export function pagedFrames(url, { last, pageSize }) {
  /** @type {Map<number, Promise<Frame[]>>} */
  const pages = new Map();

  /** @param {number} move */
  function pageOf(move) {
    const start = move - (move % pageSize);
    let page = pages.get(start);
    if (!page) {
      page = request(`${url}?start=${start}`).then(({ results }) => results);
      pages.set(start, page);
      page.catch(() => pages.delete(start));
    }
    return page;
  }

  return {
    last,
    async frame(move) {
      const page = await pageOf(move);
      pageOf(Math.min(last, move + READ_AHEAD));
      return page[move % pageSize];
    },
  };
}

/**
 * A plan's frames, worked out here so that the cards which it would show stay unknown.
 * @param {Frame} start
 * @param {string} plan
 * @returns {FrameSource}
 */
export function plannedFrames(start, plan) {
  /** @type {Frame[]} */
  const frames = [{ ...start, status: "playing", action: null }];
  for (const action of plan.split(" ").filter(Boolean)) {
    frames.push({ ...advance(frames[frames.length - 1], action), action });
  }
  return { last: frames.length - 1, frame: async (move) => frames[move] };
}

/**
 * A resigned game's clock ran on after its last action, and the last frame shows where it stopped.
 * @param {FrameSource} source
 * @param {number} seconds
 * @returns {FrameSource}
 */
export function endingAt(source, seconds) {
  return {
    last: source.last,
    async frame(move) {
      const frame = await source.frame(move);
      return move === source.last ? { ...frame, elapsed_ms: seconds * 1000 } : frame;
    },
  };
}
