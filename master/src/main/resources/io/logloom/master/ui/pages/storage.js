// Who fills the store, and how long their events are kept.

import { get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { bytes, number, plural, sum } from "../lib/numbers.js";
import { link } from "../lib/url.js";
import { button, form, input, labelled, submit } from "../widgets/controls.js";
import { attempt, confirmed } from "../widgets/dialogs.js";
import { card, empty, fill, notices, page, tiles } from "../widgets/panels.js";
import { loadQuotas, quotaCard } from "../widgets/quotas.js";
import { meter, table, when } from "../widgets/table.js";

export function storagePage(_params, signal) {
  const content = h("div.loaded");
  const load = () =>
    Promise.all([get("usage", {}, signal), get("retention", {}, signal), loadQuotas(signal)]);
  const refresh = () =>
    fill(content, signal, load, ([{ streams, notices: missing }, retention, quotas]) => [
      notices(missing),
      tiles(
        ["Stored", bytes(sum(streams, (stream) => stream.bytes))],
        ["Events", number(sum(streams, (stream) => stream.events))],
        ["Programs", number(streams.length)],
        ["Kept by default", plural(retention.days, "day")],
      ),
      quotaCard(quotas),
      card("Retention", retentionRules(retention, refresh)),
      card("Usage", usageTable(streams)),
    ]);
  refresh();
  return { element: page("Storage", null, content) };
}

function retentionRules({ days, rules }, refresh) {
  const change = (path, params) =>
    attempt(async () => {
      const removal = await send("POST", path, { ...params, dryRun: true });
      const amount = plural(removal.events, "event");
      const effect = removal.notices.length
        ? `This deletes at least ${amount} for good. ${removal.notices.join(" ")}`
        : `This deletes ${amount} now. From then on, older events are deleted for good.`;
      const explanation = [removal.hints.map(({ hint }) => [hint, h("br")]), effect];
      if (await confirmed(`Change how long ${params.scope} is kept?`, explanation, "Change")) {
        await send("POST", path, params);
        await refresh();
        return "Retention is changed";
      }
    });
  const reset = ({ scope }) =>
    button("Remove", () => change("retention/reset", { scope }), "small");
  const scope = { class: "long", required: true, placeholder: "namespace/application/program" };
  const editor = form(
    // The confirmation shows the hint for a scope that has not logged yet.
    (rule) => change("retention", { scope: rule.scope.trim(), days: rule.days, new: true }),
    labelled("Namespace, application or program", input("scope", scope)),
    labelled("Days", input("days", { type: "number", min: 1, required: true, value: days })),
    submit("Set retention"),
  );
  return [
    h("div.padded", editor),
    rules.length > 0 &&
      table(
        rules,
        ["Scope", (rule) => rule.scope, "wide"],
        ["Kept for", (rule) => plural(rule.days, "day"), "number"],
        ["", reset, "actions"],
      ),
  ];
}

function usageTable(streams) {
  const total = sum(streams, (stream) => stream.bytes);
  const dashboard = (target) => link("dashboard", { target, since: "all" });
  return streams.length
    ? table(
        streams,
        ["Program", ({ stream }) => h("a", { href: dashboard(stream) }, stream), "wide"],
        ["Size", (row) => bytes(row.bytes), "number"],
        ["Share", (row) => meter(row.bytes, total), "optional"],
        ["Events", (row) => number(row.events), "number"],
        ["Oldest receipt", (row) => when(row.firstReceived), "optional"],
        ["Kept for", (row) => plural(row.days, "day"), "number"],
      )
    : empty("Nothing is stored yet", h("p", "Events appear here once a saver has written them."));
}
