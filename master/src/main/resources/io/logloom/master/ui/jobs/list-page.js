// The cluster's jobs, newest first.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shortcuts } from "../lib/keys.js";
import { bytes, number } from "../lib/numbers.js";
import { spelled, unspelled } from "../lib/printable.js";
import { shortTime } from "../lib/time.js";
import { changed, go, link } from "../lib/url.js";
import { button, form, input, labelled, select, submit } from "../widgets/controls.js";
import { card, empty, loading, page, stateBadge } from "../widgets/panels.js";
import { loadQuotas, quotaWarnings } from "../widgets/quotas.js";
import { faults, table } from "../widgets/table.js";
import { rangeOf, TimePicker } from "../widgets/time-picker.js";
import { jobLink, linkOfPasted, searchLink } from "./links.js";
import { durationOf } from "./model.js";

const PAGE_SIZE = 50;
const FILTERS = ["name", "user", "queue", "state"];
/** @type {[value: string, label: string][]} */
const STATES = [
  ["", "Any"],
  ["RUNNING", "Running"],
  ["SUCCEEDED", "Succeeded"],
  ["FAILED", "Failed"],
  ["KILLED", "Killed"],
  ["UNKNOWN", "Unknown"],
];

export function jobsPage(params, signal) {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, params.get(name) ?? ""]));
  const range = rangeOf(params, "all");
  const after = params.get("after");
  const isFiltered = Object.values(filters).some(Boolean) || range.since !== "all" || range.until;
  const list = loading(
    signal,
    () => get("jobs", { ...filters, ...range, after, limit: PAGE_SIZE }, signal),
    ({ jobs, next, notices }) =>
      jobs.length
        ? [h("div.jobs", jobTable(jobs)), pager(after, next)]
        : noJobs(isFiltered || after, notices.length),
  );
  const controls = filterForm(filters);
  const time = new TimePicker(range, () => typedIn(controls));
  shortcuts(
    {
      "/": () => controls.querySelector("input")?.select(),
      t: () => time.open(),
      j: () => step(list, 1),
      k: () => step(list, -1),
    },
    signal,
  );
  const refresh = button("Refresh", () => go(changed({})));
  refresh.id = "refresh";
  loadQuotas(signal).then((quotas) => controls.before(...quotaWarnings(quotas)));
  const title = after ? "Older jobs" : "Newest first";
  return { element: page("Jobs", [refresh, time.element], controls, card(title, list)) };
}

/** The filters as they are typed. They begin again at the newest job. */
function typedIn(controls) {
  const values = FILTERS.map((name) => [name, unspelled(controls.elements[name].value.trim())]);
  return { ...Object.fromEntries(values), after: null };
}

function filterForm(filters) {
  // The ids keep the focus in place when the page is built anew.
  const field = (name, more) =>
    input(name, { id: `job-${name}`, value: spelled(filters[name]), ...more });
  const apply = () => {
    const typed = typedIn(controls);
    go(linkOfPasted(typed.name) ?? changed(typed));
  };
  const state = { id: "job-state", value: filters.state.toUpperCase(), onchange: apply };
  const controls = form(
    apply,
    labelled("Name", field("name", { class: "long", placeholder: "Part of a name, or a YARN id" })),
    labelled("User", field("user")),
    labelled("Queue", field("queue")),
    labelled("State", select("state", STATES, state)),
    Object.assign(submit("Filter"), { id: "job-filter" }),
  );
  controls.role = "search";
  return controls;
}

function jobTable(jobs) {
  const name = ({ id, name }) => [
    h("a.strong.job-name", { href: jobLink(id), title: name }, name || id),
    name && h("div.mono.muted", id),
  ];
  // The form does the same from the keyboard, with fewer stops in each row.
  const only = (filter) => (job) =>
    job[filter]
      ? h("a", { href: changed({ [filter]: job[filter], after: null }), tabindex: -1 }, job[filter])
      : null;
  // Without any logs, a zero would wrongly say that all went well.
  const ifLogged = (cell) => (job) => (job.events ? cell(job) : null);
  const errors = ({ id, errors }) =>
    errors ? h("a", { href: searchLink(id, { level: "ERROR" }) }, faults(errors)) : faults(0);
  const why = ({ id, state }) =>
    ["FAILED", "KILLED"].includes(state) &&
    h("a.button.small", { href: link("why", { id }) }, "Why?");
  return table(
    jobs,
    ["Job", name, "wide"],
    ["State", (job) => stateBadge(job.state)],
    ["User", only("user")],
    ["Queue", only("queue"), "optional"],
    ["Type", (job) => job.type || null, "optional"],
    ["Started", (job) => shortTime(job.started), "optional"],
    ["Duration", durationOf, "number optional"],
    ["Events", eventCount, "number optional"],
    ["Errors", ifLogged(errors), "number"],
    ["Size", ifLogged((job) => bytes(job.bytes)), "number optional"],
    ["", why, "actions optional"],
  );
}

function eventCount({ events, logs }) {
  if (logs === "awaited" && !events) {
    return h("span.muted", { title: "Its logs are not harvested yet" }, "awaited");
  }
  return [number(events), logs === "failed" && h("div", { "data-tone": "warn" }, "incomplete")];
}

function pager(after, next) {
  const turn = (label, after) => h("a.button.small", { href: changed({ after }) }, label);
  return (
    (after || next) && h("footer.tools", after && turn("Newest", null), next && turn("Older", next))
  );
}

function noJobs(isFiltered, isIncomplete) {
  if (isIncomplete) {
    return empty("No job in what could be read");
  }
  return isFiltered
    ? empty("No job matches", h("a.button", { href: link("jobs") }, "Show all jobs"))
    : empty(
        "No jobs yet",
        h("p", "A YARN application that you may read appears here as soon as it is submitted."),
        h("p", "An admin can add older jobs from YARN's aggregated logs:"),
        h("pre", "logloom backfill --since 7d"),
      );
}

/** Moves the focus to another job. */
function step(list, by) {
  const rows = [...list.querySelectorAll("tbody tr")];
  const current = rows.findIndex((row) => row.matches(":focus-within"));
  rows[Math.max(0, current + by)]?.querySelector("a").focus();
}
