import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "acorn";

/** Each script, and the same after the minifier. test_node.py writes them. */
const SCRIPTS = JSON.parse(readFileSync(process.env.SCRIPTS, "utf8"));

function meaning(text) {
  const tree = parse(text, { ecmaVersion: "latest", sourceType: "module" });
  return JSON.stringify(tree, (key, value) => (["start", "end"].includes(key) ? 0 : value));
}

test("the minifier, which does not parse, changes the meaning of no script", () => {
  assert.ok(Object.keys(SCRIPTS).length > 50);
  const changed = Object.entries(SCRIPTS).filter(([, [a, b]]) => meaning(a) !== meaning(b));
  assert.deepEqual(
    changed.map(([name]) => name),
    [],
  );
});
