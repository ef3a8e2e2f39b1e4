import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes, compact, number, percent, plural } from "#ui/lib/numbers.js";

test("numbers are grouped, or shortened to three digits", () => {
  assert.equal(number(1234567.891), "1,234,567.89");
  assert.deepEqual([999, 1234, 999_999].map(compact), ["999", "1.23K", "1M"]);
});

test("only one of a kind is singular", () => {
  assert.deepEqual(
    [0, 1, 1200].map((count) => plural(count, "event")),
    ["0 events", "1 event", "1,200 events"],
  );
});

test("a small share is not shown as none, and a share of nothing is none", () => {
  assert.deepEqual(
    [percent(1, 3), percent(2, 2), percent(1, 1e6), percent(0, 5), percent(0, 0)],
    ["33.3%", "100%", "<0.1%", "0%", "0%"],
  );
});

test("sizes are in binary units", () => {
  assert.deepEqual([0, 1023, 1024, 1536, 5 * 2 ** 30, 2 ** 50].map(bytes), [
    "0 B",
    "1023 B",
    "1 KiB",
    "1.5 KiB",
    "5 GiB",
    "1 PiB",
  ]);
});
