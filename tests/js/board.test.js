import assert from "node:assert/strict";
import { test } from "node:test";
import { atAGlance, inFull } from "../../frontend/static/frontend/challenges/glance.js";
import { finishers } from "../../frontend/static/frontend/challenges/house.js";

const entry = (rank) => ({ rank, game: `game${rank}`, merit: 1000 - rank, assisted: false });
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => entry(first + n));
const house = [
  { level: "novice", merit: 10 },
  { level: "club", merit: 929.5 },
  { level: "expert", merit: 998.5 },
  { level: "master", merit: 993.5 },
];

/** The first page of a board, as the player of rank `me` gets it. */
function page(total, me) {
  const neighbours = me ? range(Math.max(1, me - 2), Math.min(total, me + 2)) : [];
  return { total, entries: range(1, Math.min(50, total)), me: me && entry(me), neighbours, house };
}

const text = (lines) =>
  lines.map(({ entry, mark, gap }) => entry?.rank ?? mark?.level ?? `+${gap}`).join(" ");

test("a glance has the top, the reader's neighbours, each gap and one computer player", () => {
  const glance = (total, me) => text(atAGlance(page(total, me), 5, 2));
  assert.equal(glance(200, 71), "1 2 3 4 5 +63 69 70 club 71 72 73 +127");
  assert.equal(glance(200, 7), "1 2 3 4 5 6 master 7 8 9 +191");
  assert.equal(glance(200, 1), "1 2 3 4 5 +195");
  assert.equal(glance(200, null), "1 2 3 4 5 +195 novice");
  assert.equal(glance(10, 2), "1 expert 2 3 4 5 6 7 8 9 10");
  assert.equal(glance(0, null), "novice");
});

test("neighbours from before the reader's place changed are left out", () => {
  const stale = { ...page(200, 71), me: { ...entry(71), rank: 72 } };
  assert.equal(text(atAGlance(stale, 3, 1)), "1 2 3 +68 club 72 +128");
});

test("the whole list has every computer player, but none from an earlier page", () => {
  assert.equal(text(inFull(page(7, 2))), "1 expert 2 3 4 5 6 master 7 club novice");
  const second = { ...page(52, 1), entries: range(51, 52), neighbours: [] };
  assert.equal(text(inFull(second)), "1 +49 51 52 club novice");
});

test("those who tie share a place, and the player is named first", () => {
  const order = finishers({ merit: 993.5 }, house).map(({ place, level }) => `${place} ${level}`);
  assert.deepEqual(order, ["1 expert", "2 null", "2 master", "4 club", "5 novice"]);
});
