import assert from "node:assert/strict";
import { test } from "node:test";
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
