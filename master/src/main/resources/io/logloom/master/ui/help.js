// The keys, and the query syntax in short.

import { h } from "./lib/dom.js";
import { openDialog } from "./widgets/dialogs.js";

const KEYS = [
  ["/", "Edit the query; ↓ lists suggestions"],
  ["j k", "Next and previous event"],
  ["Enter", "Open the event"],
  ["c", "Show its context"],
  ["Esc", "Close"],
  ["t", "Choose a time range"],
  ["z", "Zoom out"],
  ["l", "Start or end the live tail"],
  ["p", "Pause or resume it"],
  ["?", "This help"],
];

const JOB_KEYS = [
  ["/", "Filter by name"],
  ["j k", "Next and previous job"],
  ["t", "Choose a time range"],
];

const QUERIES = [
  ["disk full", "Both words, in any case"],
  ['"no space left"', "A phrase"],
  ["*Exception", "* is any part of a word"],
  ["a OR b", "Either"],
  ["NOT a", "Without"],
  ["host:node7", "In one field"],
  ["level:WARN+", "That level and those above it"],
  ["millis:[100 TO 200]", "A range"],
  ["millis>=500", "A number"],
  ["throwable:*", "Has a stack trace"],
  ["/fail(ed|ure)/", "A regular expression"],
];

function keyList(meanings) {
  const pairs = meanings.map(([keys, meaning]) => [
    h(
      "dt",
      keys.split(" ").map((key) => h("kbd", key)),
    ),
    h("dd", meaning),
  ]);
  return h("dl.pairs", pairs);
}

export function openHelp() {
  const queries = QUERIES.map(([query, meaning]) => [h("dt", h("code", query)), h("dd", meaning)]);
  openDialog(
    "Help",
    h(
      "div.help",
      h("section", h("h3", "Keys on the search page"), keyList(KEYS)),
      h("section", h("h3", "Queries"), h("dl.pairs", queries)),
      h("section", h("h3", "Keys in the list of jobs"), keyList(JOB_KEYS)),
    ),
  );
}
