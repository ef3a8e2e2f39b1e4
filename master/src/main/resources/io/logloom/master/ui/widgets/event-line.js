// An event with its whole text, for reading a log from top to bottom.

import { h } from "../lib/dom.js";
import { exactTime } from "../lib/time.js";
import { folded } from "./log-text.js";
import { levelLabel } from "./panels.js";

/** @param {import("../lib/types.js").LogEvent} event */
export function eventLine(event, chosen = false) {
  return h(
    "div.context-line",
    { "data-id": event.id, "data-level": event.level, "aria-current": chosen && "true" },
    h("span.time", { title: exactTime(event.timestamp) }, exactTime(event.timestamp).split(" ")[1]),
    levelLabel(event.level),
    folded([event.message, event.throwable].filter(Boolean).join("\n")),
    event.logger && h("span.logger", { title: event.logger }, event.logger.split(".").at(-1)),
  );
}
