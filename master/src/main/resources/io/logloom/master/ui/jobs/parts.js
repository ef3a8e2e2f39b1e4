// What the pages about jobs have in common.

import { h } from "../lib/dom.js";
import { link } from "../lib/url.js";
import { icon } from "../widgets/icons.js";
import { badge } from "../widgets/panels.js";
import { jobLink } from "./links.js";
import { missingLogs } from "./model.js";

/** Hive names a job by its query. */
const LONGEST_CRUMB = 40;

export function jobsCrumb() {
  return h("a.muted", { href: link("jobs") }, "Jobs");
}

export function jobCrumb({ id, name }) {
  const short = name?.length > LONGEST_CRUMB ? `${name.slice(0, LONGEST_CRUMB)}…` : name;
  return h("a.muted", { href: jobLink(id), title: name }, short || id);
}

export function masterBadge() {
  return Object.assign(badge("AM"), { title: "Application master" });
}

export function logsNotice(details) {
  const text = missingLogs(details);
  const waiting = details.job.logs === "awaited" && !details.harvestProblem;
  return (
    text &&
    h(
      "p.notice",
      { role: "status", "data-tone": waiting ? "info" : "warn" },
      icon(waiting ? "clock" : "warning"),
      h("span", text),
    )
  );
}
