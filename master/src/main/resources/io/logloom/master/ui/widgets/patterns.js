// Messages grouped into patterns.

import { h } from "../lib/dom.js";
import { number } from "../lib/numbers.js";
import { badge, levelLabel } from "./panels.js";
import { meter, table, when } from "./table.js";

const VARIABLE = "<*>";

/**
 * @param {{patterns: any[], total: number}} answer
 * @param {(clause: string) => string} linkTo the search for a pattern's events
 */
export function patternTable({ patterns, total }, linkTo) {
  return table(
    patterns,
    ["Events", (row) => number(row.count), "number"],
    ["Share", (row) => meter(row.count, total), "optional"],
    ["Level", (row) => levelLabel(row.level)],
    ["Pattern", (row) => [row.new && badge("new", "info"), patternLink(row, linkTo)], "wide"],
    ["Last seen", (row) => when(row.last), "optional"],
  );
}

export function patternLink({ pattern, query, example }, linkTo) {
  const parts = (pattern || "(no message)")
    .split(VARIABLE)
    .map((text, index) => [index > 0 && h("span.variable", VARIABLE), text]);
  return h("a.pattern", { href: linkTo(query), title: example?.message.slice(0, 500) }, parts);
}
