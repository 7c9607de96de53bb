import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMove } from "../../frontend/static/frontend/table/position.js";
import { fan, measure } from "../../frontend/static/frontend/table/tableau/layout.js";
import { faces, rearrange } from "../../frontend/static/frontend/table/tableau/piles.js";
import { steps, TRACES } from "./support.js";

const SIZES = [
  [360, 552],
  [390, 756],
  [512, 320],
  [772, 390],
  [312, 220],
  [820, 1068],
  [1440, 844],
];

const cardsOf = (position) => faces(position).map((pile) => pile.map((face) => ({ face })));

test("a move carries the very cards that were moved, and no others", () => {
  for (const [before, action, after] of TRACES.flatMap(steps)) {
    const move = parseMove(action);
    if (!move || after.runs.length > before.runs.length) continue;
    const old = cardsOf(before);
    const { piles, moved } = rearrange(old, faces(after));
    const landed = piles[move.target].slice(-move.count);
    assert.ok(old[move.source].slice(-move.count).every((card, i) => card === landed[i]));
    assert.equal(moved.size, move.count);
  }
});

test("a jump between any two positions uses each of the 104 cards once", () => {
  const positions = TRACES.map((trace) => trace.positions.at(-1));
  for (const from of positions) {
    for (const to of positions) {
      const cards = rearrange(cardsOf(from), faces(to)).piles.flat();
      assert.equal(cards.length, 104);
      assert.equal(new Set(cards.filter(Boolean)).size, 104);
    }
  }
});

test("a column of any length fits, and any of its cards can be opened", () => {
  for (const layout of SIZES.flatMap((size) => [measure(...size), measure(...size, true)])) {
    for (let length = 1; length <= 80; length++) {
      const column = { hidden: 5, cards: Array(length).fill("AS") };
      for (let focus = 0; focus < length; focus++) {
        const { print, tops: all } = fan(layout, column, focus);
        const tops = all.slice(column.hidden);
        const { strip } = layout.prints.find((size) => size.print === print);
        assert.ok(tops.at(-1) + layout.cardHeight <= layout.margin + layout.room + 0.01);
        assert.ok((tops[focus + 1] ?? Infinity) - tops[focus] >= strip - 0.01);
      }
    }
  }
});
