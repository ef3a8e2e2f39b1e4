// The applications that logged in a range of time.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, sum } from "../lib/numbers.js";
import { changed, link } from "../lib/url.js";
import { input } from "../widgets/controls.js";
import { card, empty, loading, notices, page } from "../widgets/panels.js";
import { faults, meter, table, when } from "../widgets/table.js";
import { rangeOf, TimePicker } from "../widgets/time-picker.js";

const MOST_PROGRAMS = 1000;

export function applicationsPage(params, signal) {
  const range = rangeOf(params, "1h");
  const load = () => get("search/top", { ...range, field: "stream", limit: MOST_PROGRAMS }, signal);
  const list = loading(signal, load, ({ fields, total }) => {
    const streams = fields[0]?.values ?? [];
    return streams.length
      ? [
          streams.length === MOST_PROGRAMS && notices(["Only the busiest programs are counted."]),
          applicationTable(streams, total, range),
        ]
      : empty(
          "No application logged in this range",
          h("a.button", { href: changed({ since: "all", until: null }) }, "Look at all time"),
        );
  });
  const oninput = () => {
    for (const row of list.querySelector("tbody")?.rows ?? []) {
      row.hidden = !row.textContent.toLowerCase().includes(filter.value.toLowerCase());
    }
  };
  const filter = input("filter", { placeholder: "Filter", "aria-label": "Filter", oninput });
  const tools = new TimePicker(range).element;
  return { element: page("Applications", tools, card("By volume", list, filter)) };
}

function applicationTable(streams, total, range) {
  const groups = Map.groupBy(streams, ({ value }) => value.slice(0, value.lastIndexOf("/")));
  const rows = [...groups].map(([target, programs]) => ({
    target,
    programs: programs.map(({ value }) => value.slice(target.length + 1)),
    count: sum(programs, (program) => program.count),
    errors: sum(programs, (program) => program.errors),
    last: programs
      .map((program) => program.last)
      .sort()
      .at(-1),
  }));
  const to = (path, { target }, more) => ({ href: link(path, { target, ...range, ...more }) });
  return table(
    rows.sort((one, other) => other.count - one.count),
    ["Application", (row) => h("a.strong", to("dashboard", row), row.target)],
    ["Programs", (row) => h("span.muted", row.programs.join(", ")), "wide"],
    ["Events", (row) => h("a", to("", row), number(row.count)), "number"],
    ["Share", (row) => meter(row.count, total), "optional"],
    ["Errors", (row) => h("a", to("", row, { level: "ERROR" }), faults(row.errors)), "number"],
    ["Last event", (row) => when(row.last), "optional"],
  );
}
