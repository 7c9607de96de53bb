import assert from "node:assert/strict";
import { test } from "node:test";
import {
  headline,
  ownRecord,
  placeNote,
  rankOf,
  whoIsAhead,
} from "../../frontend/static/frontend/table/result/words.js";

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
  const reason = (better) => whoIsAhead(game, { ahead: { ...level, ...better } });
  assert.match(reason({ runs: 8, hidden: 0 }), /with a win/);
  assert.match(reason({ runs: 2, hidden: 20 }), /more suits completed/);
  assert.match(reason({ hidden: 8, moves: 200 }), /fewer cards face down/);
  assert.match(reason({ moves: 79, seconds: 900 }), /fewer moves/);
  assert.match(reason({ seconds: 299 }), /less time/);
  assert.match(reason({}), /ended first/);
  assert.match(reason({ username: "שרה_" }), /^\u2068שרה_\u2069 is just ahead/);
});

test("a game that counts for less than it seems says why", () => {
  assert.equal(placeNote(game, { progressed: true }), "");
  assert.match(placeNote(game, { assisted: true }), /^With 4 hints, it comes after/);
  assert.match(placeNote(game, { progressed: false }), /no points and no medal/);
  assert.match(placeNote({ ...game, ranked: false }, { progressed: true }), /free play/);
});

test("a place says whether it can change, or is only what would have been", () => {
  const place = { rank: 12, total: 1022 };
  assert.equal(rankOf(game, { ...place, final: false }), "12th of 1,022 players so far");
  assert.equal(rankOf(game, { ...place, final: true }), "12th of 1,022 players");
  assert.equal(rankOf({ ...game, ranked: false }, place), "This would be 12th of 1,022 players");
});

test("free play is measured against the player's own games", () => {
  const [won, tally] = [
    { status: "won", score: 1100, suits: 2 },
    { games: 5, wins: 2 },
  ];
  assert.match(ownRecord(won, { ...tally, wins: 1 }), /first win in free play with 2 suits/);
  assert.match(ownRecord(won, { ...tally, best_score: 1100 }), /2 of 5 .* This is your best/);
  assert.match(ownRecord(won, { ...tally, best_score: 1101 }), /Your best score is 1,101/);
  assert.match(ownRecord(game, { ...tally, wins: 0 }), /on no leaderboard/);
});

test("a headline praises only what was played", () => {
  assert.equal(headline(game), "Good try");
  assert.equal(headline({ ...game, runs: [], seq: 0 }), "Game ended");
  assert.equal(headline(game, "bob"), "bob’s game");
});
