import assert from "node:assert/strict";
import { test } from "node:test";
import { Problem, request } from "../../frontend/static/frontend/site/client.js";
import { Server } from "../../frontend/static/frontend/table/sync/server.js";

globalThis.document = {
  cookie: "csrftoken_2=other; csrftoken_1=abc",
  documentElement: { dataset: { csrfCookie: "csrftoken_1" } },
};

const STALE = { code: "stale", detail: "Too late.", game: { seq: 3 } };
const json = (status, body, headers) => () => Response.json(body, { status, headers });
const page = (status) => () => new Response("<h1>Wi-Fi</h1>", { status });
const empty = () => new Response(null, { status: 204 });
const offline = () => Promise.reject(new TypeError("Failed to fetch"));
const answering = (t, reply) => t.mock.method(globalThis, "fetch", async () => reply()).mock;

const RETRY = { kind: "unreachable", retryAfterMs: 0 };
const refusal = (code) => ({ code, detail: "The server's words." });
const blocked = (words) => ({ kind: "blocked", words });
const ANSWERS = [
  ["a game", json(200, { seq: 1 }), { kind: "ok", body: { seq: 1 } }],
  ["a refusal", json(409, STALE), { kind: "refused", ...STALE }],
  ["a limit", json(429, STALE, { "Retry-After": "3" }), { ...RETRY, retryAfterMs: 3000 }],
  ["a timeout", json(408, STALE), RETRY],
  ["an outage", json(503, STALE, { "Retry-After": "soon" }), RETRY],
  ["a proxy's error", page(502), RETRY],
  ["a portal's page", page(200), RETRY],
  ["an empty answer", empty, RETRY],
  ["no answer", offline, RETRY],
  ["a lapsed log-in", json(401, refusal("not_authenticated")), blocked("You have been logged out")],
  ["a suspension", json(403, refusal("suspended")), blocked("The server's words")],
  ["lost cookies", json(403, refusal("csrf_failed")), blocked("This page has expired")],
  ["a missing game", json(404, refusal("not_found")), blocked("This game cannot be found")],
  ["a proxy's 403", page(403), blocked("refused this (error 403)")],
  ["a proxy's 400 in JSON", json(400, { message: "No." }), blocked("refused this (error 400)")],
];

for (const [name, reply, { words = "", ...expected }] of ANSWERS) {
  test(`to the queue, ${name} is ${expected.kind}`, async (t) => {
    answering(t, reply);
    const answer = await new Server("game").move({ seq: 0, action: "deal" });
    assert.deepEqual(answer, { ...answer, ...expected });
    if (words) assert.ok(answer.detail.includes(words), answer.detail);
  });
}

test("every request asks for JSON, and a file goes as its bytes", async (t) => {
  const fetched = answering(t, empty);
  const bytes = new ArrayBuffer(2);
  for (const body of [undefined, { seq: 1 }, bytes]) assert.equal(await request("/", body), null);
  const sent = fetched.calls.map((call) => call.arguments[1]);
  assert.deepEqual(
    sent.map(({ method, body, headers }) => [method, body, headers.Accept, headers["X-CSRFToken"]]),
    [
      ["GET", undefined, "application/json", "abc"],
      ["POST", '{"seq":1}', "application/json", "abc"],
      ["POST", bytes, "application/json", "abc"],
    ],
  );
});

test("a problem is told in the server's words, if it gave any", async (t) => {
  answering(t, json(429, STALE));
  await assert.rejects(request("/"), (e) => e instanceof Problem && e.message === STALE.detail);
  answering(t, page(200));
  await assert.rejects(request("/"), /cannot be reached/);
});
