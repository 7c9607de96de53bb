import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chanceLines,
  gradeInWords,
  lesson,
  percent,
} from "../../frontend/static/frontend/replay/lesson.js";

test("a loss is called well played or unlucky only if its accuracy and luck say so", () => {
  const headline = (chances, luck, moments = [], accuracy = 90, overall_luck = 10) =>
    lesson({ chances, luck, stood: [0, 1], moments, accuracy, overall_luck }, false).headline;
  assert.equal(headline([0.5, 0], [0, -0.45]), "Well played, but unlucky");
  assert.equal(headline([0.5, 0], [0, -0.45], [], 90, 50), "Well played");
  assert.equal(headline([0.5, 0], [0, -0.1]), "Small mistakes added up");
  assert.equal(headline([0.12, 0], [0, 0.02], [], 60), "Small mistakes added up");
  assert.equal(headline([0.5, 0.4], [0, -0.1]), "There was still a chance to win");
  assert.equal(headline([0.5, 0], [0, -0.45], [{}]), "1 move to learn from");
  const idle = lesson({ chances: [0.5], luck: [0], stood: [0], moments: [] }, false);
  assert.equal(idle.headline, "No moves to look at");
});

test("the story is two sentences, however much there is to say", () => {
  const report = { chances: [0.5, 0.1, 0.5, 0.3], luck: [0, 0, 0, -0.2], stood: [0, 3] };
  assert.equal(
    lesson({ ...report, moments: [] }, false).story,
    "At the end, a strong player’s chance of winning was 30%. The coach found no big mistake.",
  );
});

test("a game that showed no card has no accuracy, and 0 is a figure", () => {
  assert.equal(gradeInWords(null, null), "");
  assert.match(gradeInWords(5, 50, true), /^Accuracy: 5 of 100 \(hints lower it\)\n/);
  assert.equal(gradeInWords(0, 0), "Accuracy: 0 of 100\nLuck: bad");
  assert.equal(gradeInWords(80, 71), "Accuracy: 80 of 100\nLuck: good");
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
