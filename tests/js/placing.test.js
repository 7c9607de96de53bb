import assert from "node:assert/strict";
import { test } from "node:test";
import { bestPlace, covering } from "../../frontend/static/frontend/table/page/placing.js";

const BOUNDS = { x: 0, y: 0, width: 560, height: 320 };
const HOME = { x: 280, y: 320 };
const SHAPES = [
  { width: 500, height: 40, cost: 0 },
  { width: 140, height: 140, cost: 1500 },
];
const column = (index) => ({ x: 56 + 46 * index, y: 0, width: 44, height: 320, weight: 1e6 });

test("with nothing in the way, a notice is at home in its widest shape", () => {
  const { shape, x, y } = bestPlace(SHAPES, [], BOUNDS, HOME);
  assert.deepEqual([shape, x, y], [SHAPES[0], 30, 280]);
});

test("a notice clears any two columns, though they fill the screen's height", () => {
  for (let source = 0; source < 10; source++) {
    for (let target = 0; target < source; target++) {
      const hinted = [column(source), column(target)];
      const { shape, x, y } = bestPlace(SHAPES, hinted, BOUNDS, HOME);
      assert.equal(covering({ ...shape, x, y }, hinted), 0, `${source} to ${target}`);
    }
  }
});
