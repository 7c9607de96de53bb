import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { advance, opening, refusal } from "../../frontend/static/frontend/table/rules.js";
import { shuffle } from "../../frontend/static/frontend/table/shuffle.js";
import { simpleHint } from "../../frontend/static/frontend/table/simple-hint.js";
import { OpenGame } from "../../frontend/static/frontend/table/sync/open-game.js";
import { TRACES, table } from "./support.js";

globalThis.crypto ??= webcrypto;

test("a seed deals what the engine deals", async () => {
  const seeded = TRACES.filter(({ record }) => record.seed);
  assert.deepEqual(new Set(seeded.map(({ record }) => record.suits)), new Set([1, 2, 4]));
  for (const { record, pack } of seeded) {
    assert.deepEqual(await shuffle(record.seed, record.suits), pack);
  }
});

test("from the cards and the actions alone, every position is the engine's", () => {
  for (const { name, record, pack, actions, positions } of TRACES) {
    const stored = { game: record, cards: pack.join(" "), actions: actions.join(" ") };
    const open = new OpenGame(stored);
    for (const seq of [...positions.keys(), 0]) {
      assert.deepEqual(open.after(seq).position, positions[seq], `${name} at ${seq}`);
    }
  }
});

test("simple hints are legal, never go round in a circle, and win some games", async () => {
  let wins = 0;
  for (let seed = 0; seed < 90; seed++) {
    const pack = await shuffle(`hint-${seed}`, [1, 2, 4][seed % 3]);
    const seen = new Set();
    let position = opening(seed % 2 ? "classic" : "bicycle", pack);
    for (let action = simpleHint(position); action; action = simpleHint(position)) {
      assert.equal(refusal(position, action), null);
      position = advance(position, action, pack);
      const cards = JSON.stringify(position.columns);
      assert.ok(!seen.has(cards), `seed ${seed} at ${position.seq}`);
      seen.add(cards);
    }
    assert.equal(position.stock, 0);
    wins += position.status === "won";
  }
  assert.ok(wins > 0);
});

test("a simple hint turns a card before it tidies, and prefers the same suit", () => {
  assert.equal(simpleHint(table("0 9H 4H", "1 7S", "0 8H", "0 8S", "0 5H")), "b1d");
  assert.equal(simpleHint(table()), "deal");
});
