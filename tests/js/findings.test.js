import assert from "node:assert/strict";
import { test } from "node:test";
import { findings } from "../../frontend/static/frontend/replay/findings.js";

const PROSPECTS = { w: "winnable", l: "lost", u: "unknown" };

/** The findings for a game written as one letter for each position. */
function read(letters, won = false) {
  const verdicts = [...letters.matchAll(/(.)\1*/g)].map((run) => ({
    first: run.index,
    last: run.index + run[0].length - 1,
    verdict: PROSPECTS[run[1]],
  }));
  const last_winnable = letters.includes("w") ? letters.lastIndexOf("w") : null;
  return findings({ verdicts, last_winnable, line: "a1b deal" }, won);
}

for (const [letters, won, headline] of [
  ["wwll", false, "It was lost at move 2"],
  ["wlwwl", false, "It was lost at move 4"],
  ["wwul", false, "It could still be won after move 1"],
  ["wuu", false, "It could be won at the start"],
  ["www", false, "It could still be won at the end"],
  ["ll", false, "These cards cannot be won"],
  ["uul", false, "No win was found"],
  ["www", true, "The win was never in danger"],
  ["wuww", true, "No danger was found"],
  ["wlww", true, "Undo saved this game"],
]) {
  test(`${letters}: ${headline}`, () => assert.equal(read(letters, won).headline, headline));
}

test("a move is blamed only with proof", () => {
  const blamed = (letters) => read(letters).marks.filter(({ tone }) => tone === "bad");
  assert.deepEqual(blamed("wwl"), [{ move: 2, label: "Lost here", tone: "bad" }]);
  assert.deepEqual(blamed("wwul"), []);
  assert.match(read("wwul").story, /After move 3, no win is possible/);
  assert.doesNotMatch(read("wuu").story, /no win/);
});
