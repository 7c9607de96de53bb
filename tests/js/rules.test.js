import assert from "node:assert/strict";
import { test } from "node:test";
import { fullRun, UNKNOWN, writeMove } from "../../frontend/static/frontend/table/position.js";
import {
  advance,
  bestTarget,
  legalTargets,
  refusal,
} from "../../frontend/static/frontend/table/rules.js";
import { forecast, pastAfter } from "../../frontend/static/frontend/table/sync/forecast.js";
import { describeColumn, describeStep } from "../../frontend/static/frontend/table/words.js";
import { steps, TRACES, table } from "./support.js";

function legalActions(position) {
  const moves = legalTargets(position).flatMap((tails, source) =>
    tails.flatMap((targets, i) =>
      targets.map((target) => writeMove({ source, count: i + 1, target })),
    ),
  );
  return refusal(position, "deal") ? moves : [...moves, "deal"];
}

for (const trace of TRACES) {
  const { name, expect, actions, positions, detail } = trace;

  test(`vector: ${name}`, () => {
    for (const [before, action] of steps(trace)) assert.equal(refusal(before, action), null);
    const last = positions.at(-1);
    if (expect.code) assert.equal(refusal(last, actions[expect.seq]).code, expect.code);
    else assert.deepEqual(legalActions(last).sort(), [...expect.legal].sort());
    // The engine's words for a malformed action are for programs.
    if (expect.code && expect.code !== "malformed_action") {
      assert.equal(refusal(last, actions[expect.seq]).detail, detail);
    }
  });
}

test("every forecast is the engine's position, but for the cards that turn up", () => {
  for (const trace of TRACES) {
    let past = [];
    for (const [before, action, after] of steps(trace)) {
      const { position, blind } = forecast(before, past, [{ seq: before.seq, action }]);
      past = pastAfter(past, before, action);
      assert.equal(blind, false);
      // Only the server can know that a dealt card completes a run.
      if (action === "deal" && after.runs.length > before.runs.length) continue;
      const columns = position.columns.map(({ hidden, cards }, i) => ({
        hidden,
        cards: cards.map((card, j) => (card === UNKNOWN ? after.columns[i].cards[j] : card)),
      }));
      assert.deepEqual({ ...position, columns }, after, `${trace.name} at ${before.seq}`);
    }
  }
});

test("an unknown card neither moves nor takes a card, and the rest play on", () => {
  const position = advance(table("1 5S", "0 6S", "0 4H"), "a1b");
  assert.deepEqual(position.columns[0], { hidden: 0, cards: [UNKNOWN] });
  assert.equal(refusal(position, "a1b").code, "waiting");
  assert.equal(refusal(position, "c1a").code, "waiting");
  assert.equal(refusal(position, "c1b"), null);
  assert.equal(refusal(position, "deal"), null);
});

test("a second deal waits if the first may have emptied a column", () => {
  const kingToTwo = fullRun("S").slice(0, -1).join(" ");
  assert.equal(refusal(advance(table(`0 ${kingToTwo}`), "deal"), "deal").code, "waiting");
  assert.equal(refusal(advance(table(`1 ${kingToTwo}`), "deal"), "deal"), null);
});

test("the best target is the same suit, then any suit, then an empty column", () => {
  assert.equal(bestTarget(table("0 5S", "0", "0 6H", "0 6S", "0 7S 6S"), 0, 1), 4);
  assert.equal(bestTarget(table("0 5S", "0", "0 6H", "0 6S"), 0, 1), 3);
  assert.equal(bestTarget(table("0 5S", "0", "0 6H"), 0, 1), 2);
  assert.equal(bestTarget(table("0 5S", "0"), 0, 1), 1);
  assert.equal(bestTarget(table("0 5S"), 0, 1), undefined);
});

test("a column is read from its playable end, run by run", () => {
  assert.equal(
    describeColumn(table("3 KD 9H 8H 7H").columns[0], 0),
    "Column 1: 9 to 7 of hearts, on king of diamonds, on 3 cards face down",
  );
});

test("a completed run and its flips are announced", () => {
  const trace = TRACES.find(({ name }) => name === "a run leaves and two columns turn a card");
  assert.match(
    describeStep(...steps(trace).at(-1)),
    /^Moved ace of .+ column 5 to column 8\. Completed a suit of \w+\. 1 of 8 suits completed\.( Turned up .+?\.){2}$/,
  );
});
