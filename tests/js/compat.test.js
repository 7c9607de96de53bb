import assert from "node:assert/strict";
import { test } from "node:test";
import { gapsIn } from "../../scripts/compat/gaps.js";

const gaps = (path, code, safari) => gapsIn(path, code, { safari });

// Each with the last Safari that lacks it, and the next.
const FEATURES = [
  ["a.html", '<nav {% if a > b %}popover{% endif %} id="a">', "16.6", "17"],
  ["a.html", '<button popovertarget="a">', "16.6", "17"],
  ["a.html", "<search>", "16.6", "17"],
  ["a.html", '<details name="a">', "17.1", "17.2"],
  ["a.css", "a { color: light-dark(red, blue) }", "17.4", "17.5"],
  ["a.css", "a { --ink: light-dark(red, blue) }", "17.4", "17.5"],
  ["a.css", "a:popover-open { color: red }", "16.6", "17"],
  ["a.css", "a { text-wrap: nowrap }", "17.3", "17.4"],
  ["a.css", "a { & b { color: red } }", "16.4", "16.5"],
  ["a.css", "a { color: red; .b { color: red } }", "16.4", "16.5"],
  ["a.css", "a { b:hover { color: red } }", "16.4", "16.5"],
  ["a.css", "a { @media (width > 1px) { color: red } }", "16.4", "16.5"],
  ["a.css", "a { width: 1cap }", "17.1", "17.2"],
  ["a.css", "@starting-style { a { color: red } }", "17.4", "17.5"],
  ["a.css", "@media (scripting: none) { a { color: red } }", "16.6", "17"],
  ["a.js", "Object.groupBy(cards, suit);", "17.3", "17.4"],
  ["a.js", "Promise.withResolvers();", "17.3", "17.4"],
  ["a.js", "AbortSignal.any(signals);", "17.3", "17.4"],
  ["a.js", "cards.findLast(isKing);", "15.3", "15.4"],
  ["a.js", "cards.toSorted();", "15.6", "16"],
  ["a.js", "suits.union(others);", "16.6", "17"],
  ["a.js", "byId(id)?.togglePopover();", "16.6", "17"],
  ["a.js", "structuredClone(cards);", "15.3", "15.4"],
  ["a.js", 'menu.addEventListener("beforetoggle", draw);', "16.6", "17"],
];

for (const [path, code, without, since] of FEATURES) {
  test(`${code} needs Safari ${since}`, () => {
    assert.equal(gaps(path, code, without).length, 1);
    assert.deepEqual(gaps(path, code, since), []);
  });
}

test("a gap names its line, its feature and who lacks it", () => {
  assert.deepEqual(gaps("a.html", '<p>\n<dialog\n  closedby="any">', "16.4"), [
    "a.html:2: html.elements.dialog.closedby is not in safari 16.4",
  ]);
});

test("a property that needs a prefix passes only beside its prefixed twin", () => {
  assert.equal(gaps("a.css", "a { user-select: all }", "16.4").length, 1);
  assert.deepEqual(gaps("a.css", "a { -webkit-user-select: all; user-select: all }", "16.4"), []);
});

test("a script's own names are not the browser's", () => {
  assert.equal(gaps("a.js", "scheduler;", "16.4").length, 1);
  assert.deepEqual(gaps("a.js", "const scheduler = 1; scheduler;", "16.4"), []);
});
