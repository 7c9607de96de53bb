import assert from "node:assert/strict";
import { test } from "node:test";
import {
  headline,
  rankOf,
  reasonFor,
} from "../../frontend/static/frontend/table/page/result-words.js";

const game = {
  status: "resigned",
  ranked: true,
  runs: ["S"],
  columns: [{ hidden: 9, cards: [] }],
  seq: 80,
  hints: 4,
  seconds: 300,
};
const level = { username: "bob", runs: 1, hidden: 9, moves: 80, seconds: 300 };

test("the reason names the first rule on which the next game up is better", () => {
  const reason = (better) => reasonFor(game, { ahead: { ...level, ...better }, progressed: true });
  assert.match(reason({ runs: 8, hidden: 0 }), /with a win/);
  assert.match(reason({ runs: 2, hidden: 20 }), /more runs: 2/);
  assert.match(reason({ hidden: 8, moves: 200 }), /fewer cards face down \(8\)/);
  assert.match(reason({ moves: 79, seconds: 900 }), /fewer moves \(79\)/);
  assert.match(reason({ seconds: 299 }), /less time/);
  assert.match(reason({}), /finished first/);
  assert.match(reason({ username: "שרה_" }), /^\u2068שרה_\u2069 is just ahead/);
  assert.match(reasonFor(game, { ahead: { ...level, runs: 0 }, assisted: true }), /assisted/);
});

test("a win is placed by its score, and a game that turned no card earns nothing", () => {
  const won = { ...game, status: "won", score: 1100 };
  assert.equal(reasonFor(won, { ahead: null, progressed: true }), "Wins rank first, by score.");
  const ahead = { ...level, runs: 8, score: 1101 };
  assert.match(reasonFor(won, { ahead, progressed: true }), /higher score: 1,101/);
  assert.match(reasonFor(game, { ahead: null, progressed: false }), /no points and no medal/);
});

test("a rank says whether it is provisional, final or only what would have been", () => {
  const place = { rank: 12, total: 22 };
  assert.equal(rankOf(game, { ...place, final: false }), "12th of 22 so far");
  assert.equal(rankOf(game, { ...place, final: true }), "12th of 22");
  assert.equal(
    rankOf({ ...game, ranked: false }, { ...place, final: true }),
    "Unranked. It would have been 12th of 22",
  );
});

test("a headline praises only what was played", () => {
  assert.equal(headline(game), "Well fought");
  assert.equal(headline({ ...game, runs: [], seq: 0 }), "Game finished");
  assert.equal(headline(game, "bob"), "bob’s game");
});
