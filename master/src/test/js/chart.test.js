import "#browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { timeTicks, valueTicks } from "#ui/widgets/chart-axes.js";
import { levelBars, valueLine } from "#ui/widgets/chart-layers.js";

function labels(start, end, most) {
  return timeTicks(Date.parse(start), Date.parse(end), most).map(({ label }) => label);
}

test("values have round steps that cover them", () => {
  assert.deepEqual(valueTicks(0, 1234, 1), [0, 500, 1000, 1500]);
  assert.deepEqual(valueTicks(-7, 18, 0), [-10, 0, 10, 20]);
  assert.deepEqual(valueTicks(0, 2, 1), [0, 1, 2]);
});

test("an axis has a step even if all values are the same", () => {
  assert.deepEqual(valueTicks(0, 0, 0), [0, 1]);
  assert.deepEqual(valueTicks(42, 42, 0), [0, 50]);
});

test("a time's label is as exact as its step, and midnight gives the day", () => {
  assert.deepEqual(labels("2024-02-29T13:04:05.100Z", "2024-02-29T13:04:06.100Z", 2), [
    "13:04:05.500",
    "13:04:06",
  ]);
  assert.deepEqual(labels("2024-02-29T22:30Z", "2024-03-01T01:30Z", 3), [
    "23:00",
    "2024-03-01",
    "01:00",
  ]);
});

test("times are round in the reader's zone", () => {
  process.env.TZ = "Asia/Kolkata";
  assert.deepEqual(labels("2024-02-29T10:00Z", "2024-02-29T12:00Z", 2), ["16:00", "17:00"]);
});

test("times stay round when the clocks change", () => {
  process.env.TZ = "Europe/Berlin";
  const ticks = timeTicks(Date.parse("2024-10-25T12:00Z"), Date.parse("2024-10-29T12:00Z"), 4);
  assert.deepEqual(
    ticks.map(({ label }) => label),
    ["2024-10-26", "2024-10-27", "2024-10-28", "2024-10-29"],
  );
  assert.deepEqual(
    ticks.map(({ time }) => new Date(time).getHours()),
    [0, 0, 0, 0],
  );
});

test("hourly ticks skip and repeat an hour as the clocks do", () => {
  process.env.TZ = "Europe/Berlin";
  assert.deepEqual(labels("2024-03-30T23:30Z", "2024-03-31T02:30Z", 3), [
    "01:00",
    "03:00",
    "04:00",
  ]);
  assert.deepEqual(labels("2024-10-26T23:30Z", "2024-10-27T02:30Z", 3), [
    "02:00",
    "02:00",
    "03:00",
  ]);
});

test("no range has more ticks than there is room for", () => {
  for (let span = 1; span < 2e12; span = Math.ceil(span * 1.7)) {
    assert.ok(timeTicks(1e12, 1e12 + span, 6).length <= 6, `${span} ms`);
  }
});

test("bars cover the chosen levels, the gravest first", () => {
  const bucket = { levels: { DEBUG: 9, INFO: 1200, ERROR: 1 } };
  const bars = levelBars(["INFO", "WARN", "ERROR"]);
  assert.deepEqual(bars.extent(bucket), [0, 1201]);
  assert.deepEqual(bars.describe(bucket), [
    { name: "ERROR", value: "1" },
    { name: "INFO", value: "1,200" },
  ]);
});

test("a bucket without values does not stretch the axis of a line", () => {
  assert.deepEqual(valueLine.extent({ values: { min: 3, max: 8 } }), [3, 8]);
  assert.deepEqual(valueLine.extent({}), []);
});
