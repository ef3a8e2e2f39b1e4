// Round values for a chart's axes.

import { DAY, exactTime, HOUR, MINUTE, SECOND, zoneOffset } from "../lib/time.js";

const TIME_STEPS = [
  ...[1, 5, 10, 50, 100, 250, 500],
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14, 30, 90, 180].map((count) => count * DAY),
];

/** About three steps, which cover `low` to `high`. */
export function valueTicks(low, high, smallestStep) {
  const rough = Math.max((high - low) / 3, smallestStep) || Math.abs(high) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}

/** At most `most` times that are round in the reader's zone, each with its label. */
export function timeTicks(start, end, most) {
  const rough = (end - start) / most;
  const step = TIME_STEPS.find((step) => step >= rough) ?? Math.ceil(rough / DAY) * DAY;
  const offset = zoneOffset(start);
  const ticks = [];
  for (let time = Math.ceil((start + offset) / step) * step - offset; time < end; time += step) {
    // When the clocks change, a step of more than an hour has to change with them.
    ticks.push(step > HOUR ? time + offset - zoneOffset(time) : time);
  }
  return ticks
    .filter((time) => start <= time && time < end)
    .map((time) => ({ time, label: labelOf(time, step) }));
}

function labelOf(time, step) {
  const [day, clock] = exactTime(time).split(" ");
  if (step >= DAY || clock === "00:00:00.000") {
    return day;
  }
  return step >= MINUTE ? clock.slice(0, 5) : clock.replace(/\.000$/, "");
}
