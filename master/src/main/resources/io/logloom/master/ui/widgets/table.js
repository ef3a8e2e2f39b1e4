// Tables, and the cells that several of them share.

import { h } from "../lib/dom.js";
import { number } from "../lib/numbers.js";
import { exactTime, relativeTime } from "../lib/time.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {any[]} rows
 * @param {...[title: string, cell: (row: any) => Child, kind?: string]} columns
 *   of the kind number, wide or actions, or else plain
 */
export function table(rows, ...columns) {
  const headings = columns.map(([title, , kind]) => h("th", { scope: "col", class: kind }, title));
  const cells = (row) =>
    columns.map(([, cell, kind]) => h("td", { class: kind }, cell(row) ?? "–"));
  const body = rows.map((row) => h("tr", cells(row)));
  return h("div.table", h("table", h("thead", h("tr", headings)), h("tbody", body)));
}

export function meter(part, whole) {
  return h("span.meter", h("span", { style: { width: `${whole ? (100 * part) / whole : 0}%` } }));
}

/** A count that should be zero. */
export function faults(count) {
  return h("span", { "data-tone": count ? "bad" : "none" }, number(count));
}

/** @param {string | null | undefined} time */
export function when(time) {
  return time ? h("time", { datetime: time, title: exactTime(time) }, relativeTime(time)) : null;
}
