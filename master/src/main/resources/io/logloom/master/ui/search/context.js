// What an event's own writer logged before and after it.

import { readAll } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { streamOf } from "../lib/fields.js";
import { button } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialogs.js";
import { eventLine } from "../widgets/event-line.js";
import { fill } from "../widgets/panels.js";

const STEP = 25;
const MOST_NEIGHBOURS = 800;

/** @param {string} id */
export function openContext(id) {
  const closed = new AbortController();
  const body = h("div.context-lines", { tabindex: 0, autofocus: true });
  const source = h("p.muted");
  const dialog = openDialog("Context", source, body);
  dialog.classList.add("context");
  dialog.addEventListener("close", () => closed.abort());

  /** Shows that many neighbours, and scrolls to the event that was being read. */
  async function show(before, after, reading) {
    const load = () => readAll("search/context", { id, before, after }, closed.signal);
    await fill(body, closed.signal, load, ({ events }) => {
      const index = events.findIndex((event) => event.id === id);
      replace(source, [streamOf(events[index]), events[index].host].filter(Boolean).join(" on "));
      return [
        index >= before &&
          before < MOST_NEIGHBOURS &&
          button("Earlier", () => show(before * 2, after, events[0].id), "quiet"),
        events.map((event) => eventLine(event, event.id === id)),
        events.length - index > after &&
          after < MOST_NEIGHBOURS &&
          button("Later", () => show(before, after * 2, events.at(-1).id), "quiet"),
      ];
    });
    body.querySelector(`[data-id="${CSS.escape(reading)}"]`)?.scrollIntoView({ block: "center" });
    body.focus();
  }

  show(STEP, STEP, id);
  return dialog;
}
