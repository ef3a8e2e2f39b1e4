import "#browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { toggleZone } from "#ui/lib/preferences.js";
import {
  boundOf,
  DAY,
  describeRange,
  duration,
  elapsed,
  exactTime,
  HOUR,
  MINUTE,
  pinned,
  relativeTime,
  resolve,
  shortTime,
  typedOf,
} from "#ui/lib/time.js";

const NOW = Date.parse("2024-02-29T13:04:05.678Z");

test("a time is shown in the reader's zone as it was then, or in UTC if they chose that", () => {
  process.env.TZ = "America/New_York";
  assert.equal(exactTime(NOW), "2024-02-29 08:04:05.678");
  assert.equal(shortTime("2024-07-01T02:00:00.999Z"), "2024-06-30 22:00:00");
  toggleZone();
  assert.equal(exactTime(NOW), "2024-02-29 13:04:05.678");
});

test("a duration is rounded to its largest unit", () => {
  assert.deepEqual([0, 999, 1000, 90_000, HOUR, 3.4 * HOUR, 14 * DAY].map(duration), [
    "0 ms",
    "999 ms",
    "1 second",
    "2 minutes",
    "1 hour",
    "3 hours",
    "14 days",
  ]);
});

test("an elapsed time has its two largest units", () => {
  const lengths = [-5000, 400, 59_400, 59_600, 185_000, HOUR + 5.9 * MINUTE, 9 * DAY + HOUR];
  assert.deepEqual(lengths.map(elapsed), [
    "0s",
    "0s",
    "59s",
    "1m 00s",
    "3m 05s",
    "1h 05m",
    "9d 01h",
  ]);
});

test("a relative time may lie in the past or the future", (t) => {
  t.mock.method(Date, "now", () => NOW);
  const after = (millis) => relativeTime(new Date(NOW + millis).toISOString());
  assert.deepEqual([-4999, 4999, -5000, 2 * MINUTE].map(after), [
    "just now",
    "just now",
    "5 seconds ago",
    "in 2 minutes",
  ]);
});

test("an age is counted back from now, and an open end has no time", (t) => {
  t.mock.method(Date, "now", () => NOW);
  assert.equal(resolve("2w"), NOW - 14 * DAY);
  assert.equal(resolve("2024-02-29T13:04:05.678Z"), NOW);
  assert.deepEqual(["", "all", "soon"].map(resolve), [NaN, NaN, NaN]);
  assert.deepEqual(["1h", "all", ""].map(pinned), ["2024-02-29T12:04:05.678Z", "all", ""]);
});

test("a typed time is in the reader's zone unless it names one", () => {
  process.env.TZ = "Asia/Kolkata";
  assert.equal(boundOf("2024-02-29"), "2024-02-28T18:30:00.000Z");
  assert.equal(boundOf(" 2024-02-29 13:04:05,678 "), "2024-02-29T07:34:05.678Z");
  assert.equal(boundOf("2024-02-29T13:04Z"), "2024-02-29T13:04:00.000Z");
  assert.equal(boundOf("2024-02-29 13:04 -0800"), "2024-02-29T21:04:00.000Z");
  toggleZone();
  assert.equal(boundOf("2024-02-29 13:04"), "2024-02-29T13:04:00.000Z");
});

test("ages and open ends go to the API as they are", () => {
  assert.deepEqual(["15m", "all", "now", " "].map(boundOf), ["15m", "all", "", ""]);
});

test("what is no time is refused", () => {
  for (const typed of [
    "yesterday",
    "5y",
    "123456m",
    "2023-02-29",
    "2024-13-01",
    "2024-02-01 25:00",
  ]) {
    assert.equal(boundOf(typed), null, typed);
  }
});

test("a bound is the same after it was shown and typed again", () => {
  process.env.TZ = "Europe/Berlin";
  for (const bound of ["2024-02-29T13:04:05.678Z", "2024-07-01T23:00:00.000Z", "15m", "all", ""]) {
    assert.equal(boundOf(typedOf(bound)), bound);
  }
});

test("a range is described in few words", () => {
  const noon = "2024-02-29T12:00:00Z";
  for (const [since, until, expected] of [
    ["all", "", "All time"],
    ["1h", "", "Last hour"],
    ["15m", "", "Last 15 minutes"],
    ["2h", "1h", "2h ago – 1h ago"],
    [noon, "", "2024-02-29 12:00:00 – now"],
    [noon, "2024-02-29T12:30:00.250Z", "2024-02-29 12:00:00 – 12:30:00.250"],
    [noon, "2024-03-01T00:00:00Z", "2024-02-29 12:00:00 – 2024-03-01 00:00:00"],
    ["all", noon, "The start – 2024-02-29 12:00:00"],
  ]) {
    assert.equal(describeRange({ since, until }), expected);
  }
});
