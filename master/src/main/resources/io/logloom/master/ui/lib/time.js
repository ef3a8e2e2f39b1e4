// Times and ranges: as the API takes them (15m, ISO, all), and as the reader's zone shows them.

import { usesUtc } from "./preferences.js";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  { letter: "w", name: "week", millis: 7 * DAY },
  { letter: "d", name: "day", millis: DAY },
  { letter: "h", name: "hour", millis: HOUR },
  { letter: "m", name: "minute", millis: MINUTE },
  { letter: "s", name: "second", millis: SECOND },
];
const AGE = /^(\d{1,5})([smhdw])$/;
const TYPED = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** @param {number} millis */
export function iso(millis) {
  return new Date(millis).toISOString();
}

/** How far the reader's zone is ahead of UTC at that time. */
export function zoneOffset(millis) {
  return usesUtc() ? 0 : -new Date(millis).getTimezoneOffset() * MINUTE;
}

/**
 * As in 2027-01-31 08:00:01.250, in the reader's zone.
 * @param {string | number} time
 */
export function exactTime(time) {
  const millis = new Date(time).getTime();
  return iso(millis + zoneOffset(millis))
    .replace("T", " ")
    .slice(0, -1);
}

/** @param {string | number} time */
export function shortTime(time) {
  return exactTime(time).slice(0, -4);
}

/** A length of time rounded to its largest unit, as in "3 hours". */
export function duration(millis) {
  const unit = UNITS.slice(1).find((unit) => millis >= unit.millis);
  return unit ? counted(Math.round(millis / unit.millis), unit) : `${Math.round(millis)} ms`;
}

/** A length of time in its two largest units, as in "3h 05m", for lengths that are compared. */
export function elapsed(millis) {
  const whole = Math.max(0, Math.round(millis / SECOND)) * SECOND;
  const [large, small] = UNITS.slice(1).filter((unit) => whole >= unit.millis);
  if (!small) {
    return `${whole / SECOND}s`;
  }
  const rest = String(Math.floor((whole % large.millis) / small.millis)).padStart(2, "0");
  return `${Math.floor(whole / large.millis)}${large.letter} ${rest}${small.letter}`;
}

/** @param {string} time */
export function relativeTime(time) {
  const age = Date.now() - Date.parse(time);
  if (Math.abs(age) < 5 * SECOND) {
    return "just now";
  }
  return age > 0 ? `${duration(age)} ago` : `in ${duration(-age)}`;
}

/** The time that one end of a range stands for now; NaN for an open or unreadable end. */
export function resolve(bound) {
  const age = ageOf(bound);
  return age ? Date.now() - age.count * age.unit.millis : parseTyped(bound, "Z");
}

/** Turns an age into a time, so that the pages and charts of one search share their range. */
export function pinned(bound) {
  return ageOf(bound) ? iso(resolve(bound)) : bound;
}

/** What the API takes for what a reader typed; null if it is no time. */
export function boundOf(typed) {
  const text = typed.trim();
  if (text === "" || text === "now") {
    return "";
  }
  if (text === "all" || ageOf(text)) {
    return text;
  }
  const millis = parseTyped(text, usesUtc() ? "Z" : "");
  return Number.isNaN(millis) ? null : iso(millis);
}

/** The reverse of {@link boundOf}. */
export function typedOf(bound) {
  const millis = parseTyped(bound, "Z");
  return Number.isNaN(millis) ? bound : exactTime(millis).replace(/\.000$/, "");
}

/** @param {{since: string, until: string}} range */
export function describeRange({ since, until }) {
  const age = ageOf(since);
  if (!until && since === "all") {
    return "All time";
  }
  if (!until && age) {
    return `Last ${counted(age.count, age.unit).replace(/^1 /, "")}`;
  }
  const [from, to] = [since, until || "now"].map(
    (bound) => typedOf(bound) + (ageOf(bound) ? " ago" : ""),
  );
  const sameDay = from.slice(0, 11) === to.slice(0, 11);
  return `${since === "all" ? "The start" : from} – ${sameDay ? to.slice(11) : to}`;
}

function ageOf(text) {
  const match = AGE.exec(text);
  const unit = UNITS.find((unit) => unit.letter === match?.[2]);
  return match && unit && { count: Number(match[1]), unit };
}

function counted(count, unit) {
  return `${count} ${unit.name}${count === 1 ? "" : "s"}`;
}

function parseTyped(text, defaultZone) {
  const [, day, time = "00:00", zone = defaultZone] = TYPED.exec(text) ?? [];
  // Date.parse would take February 30 for a day in March.
  const real = day && new Date(day).getUTCDate() === Number(day.slice(8));
  return real ? Date.parse(`${day}T${time.replace(",", ".")}${zone}`) : NaN;
}
