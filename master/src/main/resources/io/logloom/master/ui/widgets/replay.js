// When alert rules would have fired.

import { h } from "../lib/dom.js";
import { number, plural } from "../lib/numbers.js";
import { shortTime } from "../lib/time.js";
import { badge, failure } from "./panels.js";
import { table } from "./table.js";

/** @param {{line: number, message: string}[]} errors in a file of rules */
export function mistakes(errors) {
  return errors.map(({ line, message }) =>
    failure({ message: line ? `Line ${line}: ${message}` : message }),
  );
}

export function changeBadge(kind) {
  return badge(kind, kind === "firing" ? "bad" : "good");
}

export function replayOutcome({ rules, errors }) {
  return [mistakes(errors), rules.map(replayOfRule)];
}

function replayOfRule({ matches, firings, changes, truncated }) {
  return h(
    "div.replay",
    h(
      "p",
      `It would have fired ${plural(firings, "time")}, with ${plural(matches, "matching event")}.`,
      truncated && " Only some changes are listed.",
    ),
    changes.length > 0 &&
      table(
        changes,
        ["Time", (change) => shortTime(change.time)],
        ["Change", (change) => changeBadge(change.kind)],
        ["Group", (change) => change.group, "wide"],
        ["Events", (change) => number(change.count), "number"],
      ),
  );
}
