// One job: its attempts, containers, hosts and files.

import { h, replace } from "../lib/dom.js";
import { clauseFor } from "../lib/fields.js";
import { bytes, number } from "../lib/numbers.js";
import { printable } from "../lib/printable.js";
import { shortTime } from "../lib/time.js";
import { link, note } from "../lib/url.js";
import { downloadButton, input } from "../widgets/controls.js";
import { folded } from "../widgets/log-text.js";
import { card, empty, facts, page, stateBadge, tiles, watching } from "../widgets/panels.js";
import { faults, growingTable, table } from "../widgets/table.js";
import { containerLink, searchLink, zipLink } from "./links.js";
import {
  durationOf,
  isArriving,
  listedContainers,
  loadJob,
  rankedFiles,
  shortId,
  totalsBy,
} from "./model.js";
import { jobsCrumb, logsNotice, masterBadge } from "./parts.js";

export function jobPage(params, signal) {
  let id = params.get("id") || "last";
  const title = h("span", id);
  const filter = input("filter", {
    value: params.get("filter"),
    placeholder: "Filter",
    "aria-label": "Filter by container, host or file",
  });
  const render = (details) => {
    const { job, containers, attempts } = details;
    if (!job) {
      return unknownJob(id, details.unknown);
    }
    // A name means the latest run, which could be another by the next request.
    id = job.id;
    replace(title, job.name || id);
    document.title = printable(`${job.name || id} · Logloom`);
    return [
      logsNotice(details),
      summary(details),
      job.events > 0 &&
        tiles(
          ["Containers", number(containers.length)],
          ["Events", number(job.events)],
          ["Errors", number(job.errors), job.errors > 0 && "bad"],
          ["Size", bytes(job.bytes)],
        ),
      attempts.length > 0 && card("Attempts", attemptTable(attempts)),
      containers.length > 0 && [
        card("Containers", containerList(containers, filter), filter),
        h("div.pair", card("Hosts", hostTable(details)), card("Files", fileTable(details))),
      ],
    ];
  };
  const { element } = watching(
    signal,
    () => loadJob(id, {}, signal),
    render,
    ({ job }) => job && isArriving(job),
  );
  return { element: page([jobsCrumb(), title], null, element) };
}

function unknownJob(id, reason) {
  return empty(
    "No such job",
    h("p", { role: "alert" }, reason),
    h("a.button", { href: searchLink(id) }, "Look for its events"),
  );
}

function summary({ job, diagnostics }) {
  const { id } = job;
  const failed = ["FAILED", "KILLED"].includes(job.state);
  return card(
    id,
    h(
      "div.padded.job-summary",
      facts({
        State: stateBadge(job.state),
        User: job.user,
        Queue: job.queue,
        Type: job.type,
        Namespace: job.namespace,
        Started: shortTime(job.started),
        Finished: job.finished && shortTime(job.finished),
        Duration: durationOf(job),
        Tags: job.tags.join(", "),
      }),
      diagnostics && folded(diagnostics),
    ),
    [
      h(
        "a.button",
        { href: searchLink(id), class: !failed && "button primary" },
        "Search its logs",
      ),
      failed
        ? h("a.button.primary", { href: link("why", { id }) }, "Why did it fail?")
        : h("a.button", { href: link("why", { id }) }, "Explain"),
      h("a.button", { href: link("diff", { id }) }, "Compare"),
      job.events > 0 && downloadButton("Zip", zipLink(id)),
    ],
  );
}

function containerName(id) {
  return h("a.mono", { href: containerLink(id), title: id }, shortId(id));
}

function attemptTable(attempts) {
  return table(
    attempts,
    ["Attempt", ({ id }) => h("span", { title: id }, Number(id.split("_").at(-1)))],
    ["Application master", ({ container }) => container && containerName(container)],
    ["Host", (attempt) => attempt.host],
    ["Diagnostics", ({ diagnostics }) => (diagnostics ? collapsed(diagnostics) : null), "wide"],
  );
}

/** The job's own diagnostics mostly repeat those of its last attempt. */
function collapsed(text) {
  const [first, ...others] = text.trim().split("\n");
  return others.length
    ? h("details", h("summary.mono", first), folded(others.join("\n")))
    : folded(first);
}

function containerList(containers, filter) {
  const list = h("div");
  const files = ({ id, files }) =>
    h(
      "div.file-links",
      rankedFiles(files).map(({ name, errors }) =>
        // The container's page has them as tabs, so the keyboard need not stop at each.
        h(
          "a",
          { href: containerLink(id, name), tabindex: -1, "data-tone": errors > 0 && "bad" },
          name,
        ),
      ),
    );
  const show = () => {
    const listed = listedContainers(containers, filter.value);
    replace(
      list,
      listed.length
        ? growingTable(
            "containers",
            listed,
            ["Container", ({ id, isMaster }) => [containerName(id), isMaster && masterBadge()]],
            ["Host", (container) => container.host],
            ["Files", files, "wide optional"],
            ...counts(({ id }) => searchLink(id, { level: "ERROR" })),
          )
        : empty("No container matches"),
    );
  };
  filter.oninput = () => {
    note({ filter: filter.value });
    show();
  };
  show();
  return list;
}

function hostTable({ job, containers }) {
  const events = ({ name }, level) => searchLink(job.id, { q: clauseFor("host", name), level });
  return growingTable(
    "hosts",
    totalsBy(containers, (container) => container.host),
    ["Host", (host) => h("a", { href: events(host) }, host.name), "wide"],
    ["Containers", (host) => number(host.containers), "number"],
    ...counts((host) => events(host, "ERROR")),
  );
}

function fileTable({ job, containers }) {
  const all = containers.flatMap((container) => container.files);
  return growingTable(
    "files",
    totalsBy(all, (file) => file.name),
    ["File", (file) => file.name, "wide"],
    ["Containers", (file) => number(file.containers), "number"],
    ...counts(),
    ["", (file) => downloadButton("Zip", zipLink(job.id, file.name), "small"), "actions"],
  );
}

/**
 * @param {(row: any) => string} [linkToErrors]
 * @returns {import("../widgets/table.js").Column[]}
 */
function counts(linkToErrors) {
  const errors = (row) =>
    row.errors && linkToErrors
      ? h("a", { href: linkToErrors(row) }, faults(row.errors))
      : faults(row.errors);
  return [
    ["Events", (row) => number(row.events), "number"],
    ["Errors", errors, "number"],
  ];
}
