// Why a YARN application failed.

import { jobLink, searchLink } from "../jobs/links.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/numbers.js";
import { exactTime, shortTime } from "../lib/time.js";
import { go, link } from "../lib/url.js";
import { form, input, submit } from "../widgets/controls.js";
import { folded } from "../widgets/log-text.js";
import {
  badge,
  card,
  empty,
  facts,
  levelLabel,
  loading,
  page,
  stateBadge,
} from "../widgets/panels.js";
import { table, when } from "../widgets/table.js";

export function whyPage(params, signal) {
  const id = params.get("id") ?? "";
  const question = form(
    (typed) => go(link("why", { id: typed.id.trim() })),
    input("id", {
      id: "yarn-id",
      class: "mono long",
      value: id,
      required: true,
      placeholder: "application_1798675200000_0042",
      "aria-label": "A job's name, or a YARN application, job or container id",
    }),
    submit("Explain"),
  );
  const answer = id
    ? loading(signal, () => get(`why/${encodeURIComponent(id)}`, {}, signal), explanation)
    : recentFailures(signal);
  return { element: page("Why did it fail?", question, answer) };
}

function recentFailures(signal) {
  const params = { field: "yarn_application", level: "ERROR", since: "24h", limit: 20 };
  const list = ({ fields }) =>
    fields[0]?.values.length
      ? table(
          fields[0].values,
          [
            "Application",
            ({ value }) => h("a.mono", { href: link("why", { id: value }) }, value),
            "wide",
          ],
          ["Errors", (row) => plural(row.count, "error"), "number"],
          ["Last error", (row) => when(row.last)],
        )
      : empty("None", h("p", "Paste the id of any YARN application, job or container above."));
  const load = () => get("search/top", params, signal);
  return card("YARN applications with errors in the last 24 hours", loading(signal, load, list));
}

function explanation(why) {
  return [
    verdict(why),
    why.causes.length > 0 && card("Causes, likeliest first", why.causes.map(cause)),
    why.containers.length > 0 && card("Containers that ended badly", containerTable(why)),
    why.diagnostics && card("Diagnostics", h("div.padded", folded(why.diagnostics))),
    why.nodeManager.length > 0 && card("What YARN logged about it", lineTable(why.nodeManager)),
  ];
}

function contextOf({ id }) {
  return link("", { q: `id:"${id}"`, since: "all", context: id });
}

function verdict(why) {
  const known = {
    Name: why.name,
    Program: why.stream,
    User: why.user,
    Queue: why.queue,
    Started: why.started && shortTime(why.started),
    Finished: why.finished && shortTime(why.finished),
  };
  const { application: id, lastGoodRun: other } = why;
  const offer = (label, href) => h("a.button.small", { href }, label);
  return card(
    why.container ?? id,
    h("div.padded", h("p.verdict", stateBadge(why.state), why.summary), facts(known)),
    [
      why.user && offer("Show the job", jobLink(id)),
      other && offer("Compare with the last good run", link("diff", { id, other })),
      offer(`Show its ${plural(why.events, "event")}`, searchLink(id)),
    ],
  );
}

function cause({ cause, followOn, count, containers, first, example }, index) {
  const where = containers ? ` in ${plural(containers, "container")}` : "";
  return h(
    "details.cause",
    { open: index === 0 },
    h(
      "summary",
      h("span.mono", cause),
      followOn && badge("follow-on"),
      h("span.muted", plural(count, "time") + where),
    ),
    folded([example.message, example.throwable].filter(Boolean).join("\n")),
    h(
      "div.tools",
      h("a.button.small", { href: contextOf(example) }, "Context"),
      h("span.muted", `First at ${exactTime(first)}`, example.host && ` on ${example.host}`),
    ),
  );
}

function containerTable({ containers, firstFailure }) {
  const name = ({ id }) => [
    h("a.mono", { href: searchLink(id) }, id),
    id === firstFailure?.id && badge("first", "bad"),
  ];
  return table(
    containers,
    ["Container", name],
    ["Host", (container) => container.host],
    ["Exit code", (container) => container.exitCode, "number"],
    ["Meaning", ({ meaning, diagnostics }) => [meaning, h("div.muted", diagnostics)], "wide"],
    ["Ended", (container) => container.time && exactTime(container.time), "optional"],
  );
}

function lineTable(events) {
  return table(
    events,
    ["Time", (event) => h("a.mono", { href: contextOf(event) }, exactTime(event.timestamp))],
    ["Level", (event) => levelLabel(event.level)],
    ["Host", (event) => event.host, "optional"],
    ["Message", (event) => folded(event.message), "wide"],
  );
}
