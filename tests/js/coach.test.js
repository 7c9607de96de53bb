import assert from "node:assert/strict";
import { test } from "node:test";
import { againstTheHouse } from "../../frontend/static/frontend/challenges/house.js";
import { chanceLines, lesson, percent } from "../../frontend/static/frontend/replay/lesson.js";

const house = [
  { level: "novice", won: false, runs: 0, hidden: 20, moves: 40, merit: 10 },
  { level: "club", won: false, runs: 3, hidden: 5, moves: 150, merit: 20 },
  { level: "expert", won: true, runs: 8, hidden: 0, moves: 148, merit: 30 },
  { level: "master", won: true, runs: 8, hidden: 0, moves: 130, merit: 40 },
];

test("a result names the strongest level beaten, and how the nearest stayed ahead", () => {
  const words = (runs, hidden, moves, merit) =>
    againstTheHouse({ runs, hidden, moves, merit }, house);
  assert.equal(words(8, 0, 160, 25), "You beat Club, and Expert took 12 moves fewer.");
  assert.equal(words(8, 0, 130, 40), "You beat Expert, and Master tied with you.");
  assert.equal(words(8, 0, 129, 41), "You beat the whole house, even Master.");
  assert.equal(words(7, 0, 99, 22), "You beat Club, and Expert won.");
  assert.equal(words(2, 0, 99, 15), "You beat Novice, and Club made 1 more run.");
  for (const moves of [99, 200]) {
    assert.equal(words(3, 5, moves, 20), "You beat Novice, and Club tied with you.");
  }
  assert.equal(
    words(0, 23, 9, 5),
    "The nearest of the house is Novice, which turned 3 more cards.",
  );
  assert.equal(againstTheHouse(house[0], []), "");
});

test("a loss is called well played only if the cards took the chance", () => {
  const headline = (chances, luck, moments = []) =>
    lesson({ chances, luck, stood: [0, 1], moments }, false).headline;
  assert.equal(headline([0.5, 0], [0, -0.45]), "Well played, but unlucky");
  assert.equal(headline([0.5, 0], [0, -0.1]), "Small slips added up");
  assert.equal(headline([0.12, 0], [0, 0.02]), "Small slips added up");
  assert.equal(headline([0.5, 0.4], [0, -0.1]), "There was more to play for");
  assert.equal(headline([0.5, 0], [0, -0.45], [{}]), "One move to learn from");
  const idle = lesson({ chances: [0.5], luck: [0], stood: [0], moments: [] }, false);
  assert.equal(idle.headline, "No moves to judge");
});

test("only a decided game shows 0% or 100%", () => {
  const shown = [0, 0.004, 0.5, 0.996, 1].map(percent);
  assert.deepEqual(shown, ["0%", "under 1%", "50%", "over 99%", "100%"]);
});

test("the graph tells luck from choices, and leaves out what was undone", () => {
  const report = { chances: [0.5, 0.1, 0.5, 0.4, 0.7], luck: [0, 0, 0, 0, 0.4], stood: [0, 3, 4] };
  assert.deepEqual(chanceLines(report), {
    choices: "M0 50L0 50L50 60L100 70M100 30",
    cards: "M100 70L100 30",
  });
});
