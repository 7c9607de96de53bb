import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../frontend/static/frontend/table/sync/outbox.js";
import { Queue } from "../../frontend/static/frontend/table/sync/queue.js";
import { WIN } from "./support.js";

const { actions, positions } = WIN;
const ok = (seq) => ({ kind: "ok", body: positions[seq] });
// The real one, since a test mocks every timer: Node 18 and 20 differ on how to mock just one.
const { setImmediate } = globalThis;
const settle = () => new Promise(setImmediate);

function newStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** A tab whose requests wait in `requests` until the test answers them. */
function openTab(seq, storage = newStorage()) {
  const requests = [];
  const dropped = [];
  const send = (move) => new Promise((resolve) => requests.push({ move, resolve }));
  const listener = {
    changed() {},
    saved() {},
    overtaken() {},
    drained() {},
    dropped: (n) => dropped.push(n),
  };
  const outbox = new Outbox("game", () => storage);
  const queue = new Queue(positions[seq], { move: send, game: send }, outbox, listener);
  const answer = async (reply) => {
    const { move, resolve } = requests.shift();
    resolve(reply);
    await settle();
    return move;
  };
  const play = (...chosen) => {
    for (const action of chosen) queue.push({ action });
  };
  return { queue, requests, dropped, answer, play };
}

test("actions show at once and go out one at a time, in order", async () => {
  const { queue, requests, answer, play } = openTab(0);
  play(actions[0], "undo");
  assert.deepEqual(queue.position.columns, positions[0].columns);
  assert.equal(queue.position.seq, 2);
  assert.equal(requests.length, 1);
  assert.deepEqual(await answer(ok(1)), { seq: 0, action: actions[0] });
  assert.deepEqual(requests[0].move, { seq: 1, action: "undo" });
});

test("a retry waits as long as the server asks", async (t) => {
  t.mock.timers.enable();
  const { queue, requests, answer, play } = openTab(0);
  play(actions[0]);
  const first = await answer({ kind: "unreachable", retryAfterMs: 5000 });
  t.mock.timers.tick(4999);
  await settle();
  assert.deepEqual([queue.trouble.kind, requests.length], ["unreachable", 0]);
  t.mock.timers.tick(1);
  await settle();
  assert.deepEqual(await answer(ok(1)), first);
  assert.deepEqual([queue.trouble, queue.unsaved], [null, 0]);
});

test("a blocked action is kept, and sent again only when the player acts", async (t) => {
  t.mock.timers.enable();
  const { queue, requests, answer, play } = openTab(0);
  play(actions[0]);
  const first = await answer({ kind: "blocked", detail: "Suspended." });
  t.mock.timers.tick(60 * 60 * 1000);
  await settle();
  assert.deepEqual([queue.unsaved, requests.length], [1, 0]);
  play("undo");
  await settle();
  assert.deepEqual(await answer(ok(1)), first);
});

test("a resent action may find the game further on", async () => {
  const storage = newStorage();
  openTab(0, storage).play(actions[0]);
  const { queue, answer } = openTab(1, storage);
  assert.deepEqual(queue.position, positions[1]);
  queue.flush();
  await answer(ok(9));
  assert.deepEqual(queue.position, positions[9]);
  assert.equal(storage.length, 0);
});

test("an undo from before the page loaded holds moves back until it is answered", async () => {
  const { queue, answer, play } = openTab(5);
  play("undo");
  assert.equal(queue.refusal(actions[5]).code, "waiting");
  assert.equal(queue.refusal("undo"), null);
  await answer({ kind: "ok", body: { ...positions[4], seq: 6 } });
  assert.equal(queue.refusal(actions[4]), null);
});

test("a refusal drops all that follows it and fetches the game", async () => {
  const { queue, requests, dropped, answer, play } = openTab(0);
  play(actions[0], "undo");
  await answer({ kind: "refused", code: "game_over", detail: "" });
  await answer({ kind: "ok", body: { ...positions[0], status: "resigned" } });
  assert.deepEqual([dropped, requests, queue.position.status], [[2], [], "resigned"]);
});

test("a slow refresh does not turn the game back", async () => {
  const { queue, requests, answer, play } = openTab(0);
  queue.sync();
  play(actions[0]);
  requests.reverse();
  await answer(ok(1));
  await answer(ok(0));
  assert.deepEqual(queue.position, positions[1]);
});

test("one tab's progress does not erase another's unsent actions", async () => {
  const storage = newStorage();
  const [first, second] = [openTab(0, storage), openTab(0, storage)];
  first.play("deal");
  second.play(actions[0]);
  await second.answer(ok(1));
  assert.deepEqual(new Outbox("game", () => storage).adopt(), [{ seq: 0, action: "deal" }]);
});

test("play goes on with storage damaged or full", async () => {
  const storage = newStorage();
  storage.setItem("spider:unsent:game:old", "[null");
  storage.setItem = () => {
    throw new Error("full");
  };
  const { queue, answer, play } = openTab(0, storage);
  play(actions[0]);
  assert.equal(queue.kept, false);
  await answer(ok(1));
  assert.deepEqual([queue.kept, queue.position], [true, positions[1]]);
});

test("of several tabs' lines, the furthest is taken and each other way is left", () => {
  const storage = newStorage();
  const line = (seq, text) => text.split(" ").map((action, i) => ({ seq: seq + i, action }));
  const [short, long] = [line(0, "a b"), line(0, "a b c d")];
  const [other, later] = [line(0, "a x resign"), line(1, "b")];
  for (const unsent of [short, long, other, other, later]) {
    new Outbox("game", () => storage).keep(unsent);
  }
  const outbox = new Outbox("game", () => storage);
  for (const expected of [long, other, later, []]) {
    assert.deepEqual(outbox.adoptLine(), expected);
    outbox.keep([]);
  }
});
