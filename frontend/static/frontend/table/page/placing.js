/**
 * Finds the place where a notice hides the least. Pure.
 *
 * @typedef {Box & {weight: number}} Obstacle Covering a pixel of it costs `weight`.
 * @typedef {{width: number, height: number, cost: number}} Shape One way to wrap a notice.
 */

/** @import {Box} from "../tableau/layout.js" */
import { clamp } from "../tableau/layout.js";

/** Between a notice and what it avoids, which clears the ring of a hinted card. */
const CLEARANCE = 4;
/** Touching an obstacle at all costs as much as covering this many of its pixels. */
const TOUCH = 200;
/** For each pixel between a notice and its usual place. */
const STRAYING = 10;

/**
 * @template {Shape} S
 * @param {S[]} shapes
 * @param {Obstacle[]} obstacles
 * @param {Box} bounds
 * @param {{x: number, y: number}} home Where the middle of its bottom edge usually is.
 * @returns {{shape: S, x: number, y: number}}
 */
export function bestPlace(shapes, obstacles, bounds, home) {
  let best = { shape: shapes[0], x: bounds.x, y: bounds.y, cost: Infinity };
  for (const shape of shapes) {
    const { width, height } = shape;
    const usual = { x: home.x - width / 2, y: home.y - height };
    const xs = stops(usual.x, width, obstacles, bounds, "x", "width");
    const ys = stops(usual.y, height, obstacles, bounds, "y", "height");
    for (const y of ys) {
      for (const x of xs) {
        const moving = shape.cost + STRAYING * Math.hypot(x - xs[0], y - ys[0]);
        if (moving >= best.cost) continue;
        const cost = moving + covering({ x, y, width, height }, obstacles);
        if (cost < best.cost) best = { shape, x, y, cost };
      }
    }
  }
  return best;
}

/**
 * @param {Box} box
 * @param {Obstacle[]} obstacles
 */
export function covering(box, obstacles) {
  let cost = 0;
  for (const { x, y, width, height, weight } of obstacles) {
    const across = Math.min(box.x + box.width, x + width) - Math.max(box.x, x);
    const down = Math.min(box.y + box.height, y + height) - Math.max(box.y, y);
    if (across > 0 && down > 0) cost += weight * (across * down + TOUCH);
  }
  return cost;
}

/**
 * The places worth trying along one axis: the usual one first, and those beside an obstacle.
 * @param {number} usual
 * @param {number} length
 * @param {Box[]} obstacles
 * @param {Box} bounds
 * @param {"x" | "y"} start
 * @param {"width" | "height"} size
 */
function stops(usual, length, obstacles, bounds, start, size) {
  const beside = obstacles.flatMap((box) => [
    box[start] - length - CLEARANCE,
    box[start] + box[size] + CLEARANCE,
  ]);
  const last = bounds[start] + bounds[size] - length;
  return [...new Set([usual, ...beside].map((at) => Math.round(clamp(at, bounds[start], last))))];
}
