// Tables, and the cells that several of them share.

import { h, replace } from "../lib/dom.js";
import { number } from "../lib/numbers.js";
import { exactTime, relativeTime } from "../lib/time.js";
import { note } from "../lib/url.js";
import { button } from "./controls.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Of the kind number, wide, third or actions, or else plain. A narrow window drops an optional one.
 * @typedef {[title: string, cell: (row: any) => Child, kind?: string]} Column
 */

const FIRST_ROWS = 10;
const GROWTH = 10;

/**
 * @param {any[]} rows
 * @param {...Column} columns
 */
export function table(rows, ...columns) {
  const headings = columns.map(([title, , kind]) => h("th", { scope: "col", class: kind }, title));
  const cells = (row) =>
    columns.map(([, cell, kind]) => h("td", { class: kind }, cell(row) ?? "–"));
  const body = rows.map((row) => h("tr", cells(row)));
  return h("div.table", h("table", h("thead", h("tr", headings)), h("tbody", body)));
}

/**
 * A table of the first rows, with a button for more.
 * @param {string} name the URL's parameter that says how many are shown
 * @param {any[]} rows
 * @param {...Column} columns
 */
export function growingTable(name, rows, ...columns) {
  const element = h("div");
  const show = (count) => {
    const more = () => {
      note({ [name]: count * GROWTH });
      show(count * GROWTH);
      const firstNew = element.querySelectorAll("tr")[count + 1];
      firstNew.tabIndex = -1;
      firstNew.focus();
    };
    const shown = h("span.muted", `${number(count)} of ${number(rows.length)}`);
    replace(
      element,
      table(rows.slice(0, count), ...columns),
      rows.length > count && h("footer.tools", shown, button("Show more", more, "small")),
    );
  };
  const noted = Number.parseInt(new URLSearchParams(location.search).get(name) ?? "", 10) || 0;
  show(Math.max(noted, FIRST_ROWS));
  return element;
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
