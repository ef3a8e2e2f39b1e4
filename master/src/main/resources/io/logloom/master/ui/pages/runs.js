// The runs of an application: those that logged, and those that Logloom started.

import { h } from "../lib/dom.js";
import { clauseFor } from "../lib/fields.js";
import { number } from "../lib/numbers.js";
import { link } from "../lib/url.js";
import { empty, stateBadge } from "../widgets/panels.js";
import { faults, table, when } from "../widgets/table.js";

/**
 * @param {any[]} started as /v3/runs lists them
 * @param {any[]} logged the top values of the field `run`
 */
export function runTable(started, logged, target) {
  const runs = new Map(started.map((run) => [run.run, run]));
  for (const { value, ...counts } of logged) {
    // A plain YARN job's run is its application.
    const application = /^application_\d+_\d+$/.test(value) ? value : null;
    runs.set(value, { run: value, application, ...runs.get(value), ...counts });
  }
  if (!runs.size) {
    return empty("No runs", h("p", "These events name no run."));
  }
  const logs = ({ run }) => link("", { target, q: clauseFor("run", run), since: "all" });
  const why = ({ application }) =>
    application && h("a.button.small", { href: link("why", { id: application }) }, "Why?");
  return table(
    [...runs.values()],
    ["Run", (run) => h("a.mono", { href: logs(run) }, run.run)],
    ["State", (run) => run.status && [stateBadge(run.status), run.reason], "wide"],
    ["Started", (run) => when(run.startedAt), "optional"],
    ["Last event", (run) => when(run.last), "optional"],
    ["Events", (run) => number(run.count ?? 0), "number"],
    ["Errors", (run) => faults(run.errors ?? 0), "number"],
    ["", (run) => why(run) ?? "", "actions"],
  );
}
