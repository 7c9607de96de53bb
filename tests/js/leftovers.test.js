import assert from "node:assert/strict";
import { test } from "node:test";
import { shuffle } from "../../frontend/static/frontend/table/shuffle.js";
import { sendLeftovers } from "../../frontend/static/frontend/table/sync/leftovers.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const NOT_FOUND = { code: "not_found", detail: "There is no such game." };

/** Like a browser's, its own keys are those of its items. */
class Storage {
  get length() {
    return Object.keys(this).length;
  }
  key(index) {
    return Object.keys(this)[index];
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** A browser with a move left over, as the released site stored it, whose game is not found. */
function browser(t) {
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true });
  localStorage.setItem("spider:unsent:game:tab", '[{"seq":0,"action":"deal"}]');
  globalThis.document = {
    cookie: "csrf=first",
    documentElement: { dataset: { csrfCookie: "csrf" } },
  };
  globalThis.navigator ??= {};
  const answer = async () => Response.json(NOT_FOUND, { status: 404 });
  const fetched = t.mock.method(globalThis, "fetch", answer).mock;
  const told = [];
  return { fetched, told, openPage: () => sendLeftovers((news) => told.push(news)) };
}

test("a move for a game that is not found is sent once, told once, and in time dropped", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { fetched, told, openPage } = browser(t);
  for (let pages = 0; pages < 3; pages++) await openPage();
  assert.equal(fetched.callCount(), 1);
  assert.match(told.join("|"), /^1 move from a game that you left [^|]*deleted[^|]*$/);

  t.mock.timers.tick(31 * DAY_MS);
  await openPage();
  assert.equal(localStorage.length, 0);
});

test("it is sent again after a log-in, which may have been all that it lacked", async (t) => {
  const { fetched, openPage } = browser(t);
  await openPage();
  globalThis.document = { ...document, cookie: "csrf=second" };
  fetched.mockImplementation(async () => Response.json({ seq: 1, ends_at: "2030-01-01" }));
  await openPage();
  assert.deepEqual([fetched.callCount(), localStorage.length], [2, 0]);
});

test("games begun offline reach the server in order, wherever the network comes back", async (t) => {
  const { fetched, openPage } = browser(t);
  const cards = (await shuffle("1", 1)).join(" ");
  for (let failures = 0; failures < 3; failures++) {
    for (const key of Object.keys(localStorage)) localStorage.removeItem(key);
    for (const day of [3, 1, 2]) {
      const game = { id: `${day}`, seq: 0, rules: "classic", started_at: `2030-01-0${day}` };
      const kept = { player: "", game, cards, actions: "", usedAt: -day };
      localStorage.setItem(`spider:game:${day}`, JSON.stringify(kept));
      localStorage.setItem(`spider:unsent:${day}:tab`, '[{"seq":0,"action":"start"}]');
    }
    let tries = 0;
    const started = [];
    fetched.mockImplementation(async (_, { body }) => {
      if (tries++ < failures) throw new TypeError("Failed to fetch");
      const { id } = JSON.parse(body);
      started.push(id);
      return Response.json({ id, seq: 0, ends_at: "2030-02-01" });
    });
    for (let pages = 0; pages < 3; pages++) await openPage();
    assert.deepEqual(started, ["1", "2", "3"]);
  }
});
