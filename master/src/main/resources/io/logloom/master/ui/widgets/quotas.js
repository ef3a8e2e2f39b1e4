// The daily quotas of the reader's namespaces, and what they have dropped today.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { bytes, plural } from "../lib/numbers.js";
import { link } from "../lib/url.js";
import { icon } from "./icons.js";
import { card, notices } from "./panels.js";
import { faults, meter, table } from "./table.js";

/** A page does without its quotas if they cannot be read. */
export function loadQuotas(signal) {
  const missing = ({ message }) => ({ quotas: [], notices: [`Quotas are missing. ${message}`] });
  return get("quotas", {}, signal).catch(missing);
}

export function quotaCard({ quotas, notices: missing }) {
  const dropped = (quota) => h("a", { href: dropsLink(quota) }, faults(quota.droppedEvents));
  const rows = table(
    quotas,
    ["Namespace", (quota) => quota.namespace, "wide"],
    ["Quota", (quota) => bytes(quota.bytes), "number"],
    ["Stored today", (quota) => bytes(quota.storedBytes), "number"],
    ["Used", (quota) => meter(Math.min(quota.storedBytes, quota.bytes), quota.bytes), "optional"],
    ["Takes", takes],
    ["Dropped today", dropped, "number"],
  );
  return [notices(missing), quotas.length > 0 && card("Daily quotas", rows)];
}

/** A warning for each namespace that drops events, or has dropped some today. */
export function quotaWarnings({ quotas }) {
  const warning = (quota) =>
    h(
      "p.notice",
      { role: "status", "data-tone": "warn" },
      icon("warning"),
      h(
        "span",
        `${quota.namespace} has dropped ${plural(quota.droppedEvents, "event")} today over its`,
        ` daily quota of ${bytes(quota.bytes)}, and now takes ${takes(quota)}. `,
        h("a", { href: dropsLink(quota) }, "Show where"),
      ),
    );
  return quotas.filter((quota) => quota.takes !== "ALL" || quota.droppedEvents > 0).map(warning);
}

function takes(quota) {
  return { ALL: "all levels", NONE: "nothing" }[quota.takes] ?? `${quota.takes} and above`;
}

function dropsLink({ namespace }) {
  return link("", { target: namespace, q: "logloom.quota.dropped:*", since: "24h" });
}
