import assert from "node:assert/strict";
import { test } from "node:test";
import { explicit } from "#ui/search/explicit.js";

test("AND binds tighter than OR, and OR tighter than a space", () => {
  assert.equal(explicit("a b"), "a AND b");
  assert.equal(explicit("a OR b c"), "(a OR b) AND c");
  assert.equal(explicit("a || b && c"), "(a OR (b AND c))");
  assert.equal(explicit("NOT a +b -c"), "NOT a AND b AND -c");
});

test("groups are written out too", () => {
  assert.equal(
    explicit("host:(a b) NOT (c d) -(e f)"),
    "host:(a AND b) AND NOT (c AND d) AND -(e AND f)",
  );
});

test("nothing changes inside a clause", () => {
  for (const clause of [
    '"a \\" OR (b"',
    "message:/a (b|c) d/",
    "ms:[1 TO 5}",
    "ms >= 5",
    "a\\ b\\(",
    "file:a/b",
  ]) {
    assert.equal(explicit(`${clause} x`), `${clause} AND x`);
  }
});

test("an empty query stays empty", () => {
  assert.equal(explicit("  "), "");
});
