// How one run of a job differs from another.

import { get } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { number } from "../lib/numbers.js";
import { elapsed, shortTime } from "../lib/time.js";
import { changed, go } from "../lib/url.js";
import { form, input, submit } from "../widgets/controls.js";
import { card, empty, levelLabel, loading, page, stateBadge } from "../widgets/panels.js";
import { patternLink } from "../widgets/patterns.js";
import { faults, growingTable, table } from "../widgets/table.js";
import { jobLink, searchLink } from "./links.js";
import { durationChange } from "./model.js";
import { jobCrumb, jobsCrumb } from "./parts.js";

export function diffPage(params, signal) {
  const id = params.get("id") || "last";
  const other = params.get("other");
  const crumb = h("span", jobCrumb({ id, name: null }));
  const question = form(
    (typed) => go(changed({ other: typed.other.trim() })),
    input("other", {
      id: "other-run",
      class: "mono long",
      value: other,
      placeholder: "The last run that succeeded",
      "aria-label": "Id of the run to compare with",
    }),
    submit("Compare"),
  );
  const load = () =>
    get(`jobs/${encodeURIComponent(id)}/diff`, { other }, signal).then(
      // Its notes are no warnings, so they go at the end.
      ({ notes, ...diff }) => ({ ...diff, remarks: notes }),
      (error) => {
        // Asking again would not help, but naming another run may.
        if (!["BAD_REQUEST", "NOT_FOUND"].includes(error.code)) {
          throw error;
        }
        return { refusal: error.message };
      },
    );
  const answer = loading(signal, load, (diff) => {
    if (diff.refusal) {
      return empty("Nothing to compare", h("p", { role: "alert" }, diff.refusal));
    }
    replace(crumb, jobCrumb(diff.job));
    return differences(diff);
  });
  return { element: page([jobsCrumb(), crumb, "What changed?"], question, answer) };
}

function differences(diff) {
  const { job, other } = diff;
  const bothLogged = job.events > 0 && other.events > 0;
  return [
    card("Runs", [h("p.verdict.padded", durationChange(job, other)), runTable(job, other)]),
    changeCard(
      "Changed configuration",
      diff.configuration.length && settingTable(diff.configuration),
      diff.settingsCompared,
    ),
    patternCard("New", diff.newPatterns, job, bothLogged),
    patternCard("Surging", diff.surgingPatterns, job, bothLogged),
    patternCard("Vanished", diff.vanishedPatterns, other, bothLogged),
    diff.remarks.map((text) => h("p.muted", text)),
  ];
}

function runTable(job, other) {
  const counted = (name) => (run) => number(run[name]);
  return table(
    [job, other],
    ["Run", (run) => h("span.strong", run === job ? "This run" : "Other run")],
    ["Job", ({ id }) => h("a.mono", { href: jobLink(id) }, id), "wide"],
    ["State", (run) => stateBadge(run.state)],
    ["Started", (run) => run.started && shortTime(run.started), "optional"],
    ["Duration", (run) => (run.duration ? elapsed(run.duration) : null), "number"],
    ["Containers", counted("containers"), "number optional"],
    ["Events", counted("events"), "number optional"],
    ["Warnings", counted("warnings"), "number optional"],
    ["Errors", (run) => faults(run.errors), "number"],
  );
}

function changeCard(title, changes, compared, remark) {
  const none = compared ? "None" : "Not compared";
  return card(title, changes || null, h("span.muted", changes ? remark : none));
}

/** `run` is the one that has these patterns' events. */
function patternCard(kind, { total, patterns }, run, compared) {
  const changes =
    patterns.length &&
    growingTable(
      kind.toLowerCase(),
      patterns,
      ["Level", (row) => levelLabel(row.level)],
      ["Pattern", (row) => patternLink(row, (q) => searchLink(run.id, { q })), "wide"],
      ["First after", (row) => elapsed(row.firstAfter), "number optional"],
      ["This run", (row) => number(row.count), "number"],
      ["Other run", (row) => number(row.otherCount), "number"],
    );
  const cut = total > patterns.length && `${number(total - patterns.length)} more are left out`;
  return changeCard(`${kind} patterns`, changes, compared, cut);
}

function settingTable(changes) {
  const value = (text) =>
    typeof text === "string" ? h("span.mono", text) : h("span.muted", "not set");
  return growingTable(
    "settings",
    changes,
    ["Scope", (change) => h("span.muted", change.scope)],
    ["Setting", (change) => h("span.mono", change.name), "third"],
    ["This run", (change) => value(change.value), "third"],
    ["Other run", (change) => value(change.otherValue), "third"],
  );
}
