// Turns a search into a rule for alerts.yml.

import { sendText } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { clauseFor } from "../lib/fields.js";
import { button, form, input, labelled } from "../widgets/controls.js";
import { copy, openDialog } from "../widgets/dialogs.js";
import { fill } from "../widgets/panels.js";
import { replayOutcome } from "../widgets/replay.js";
import { explicit } from "./explicit.js";

/** @import { Search } from "../lib/types.js" */

const YARN_ID = /^(application|appattempt|job|container)(?:_e\d+)?_(\d+_\d+)/;

/** @param {Search} search */
export function offerAlert(search) {
  const closed = new AbortController();
  const yaml = h("pre.yaml");
  const outcome = h("div");
  const fields = form(
    () => {},
    labelled("Name", input("name", { value: "my-rule" })),
    labelled("More events than", input("threshold", { type: "number", min: 0, value: 0 })),
    labelled("Within minutes", input("minutes", { type: "number", min: 1, value: 5 })),
  );
  const write = () => {
    yaml.textContent = ruleFor(search, Object.fromEntries(new FormData(fields)));
    outcome.replaceChildren();
  };
  const test = () => {
    const load = () => sendText("alerts/test", { since: "24h" }, yaml.textContent, closed.signal);
    fill(outcome, closed.signal, load, replayOutcome);
  };
  fields.addEventListener("input", write);
  write();
  openDialog(
    "Turn this search into an alert",
    h("p.muted", "Add this to alerts.yml, with your own address. The master reloads it by itself."),
    fields,
    yaml,
    outcome,
    h(
      "footer",
      button("Test on the last 24 hours", test),
      button("Copy", () => copy(yaml.textContent), "primary"),
    ),
  ).addEventListener("close", () => closed.abort());
}

/** JSON's strings are YAML's too. */
function ruleFor({ q, target, level }, values) {
  const yarn = yarnClause(target);
  const query = explicit([q, yarn, level && `level:[${level} TO *]`].join(" ")) || "*";
  const scope = yarn || !target ? "*" : target.replace(/^[^/]+$/, "$&/*");
  const hasRange = /\btimestamp\s*:/i.test(q);
  const lines = [
    "applications:",
    `- name: ${JSON.stringify(scope)}`,
    "  alertRules:",
    `  - name: ${JSON.stringify(values.name)}`,
    `    query: ${JSON.stringify(query)}`,
    !hasRange && `    window: ${values.minutes}m`,
    `    resultThreshold: ${values.threshold}`,
    "    alertProfiles: [oncall]",
    "  emailProfiles:",
    "  - {name: oncall, addresses: [oncall@example.com]}",
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

/** Empty unless the target is a YARN id. */
function yarnClause(target) {
  const [, kind, number] = YARN_ID.exec(target) ?? [];
  if (kind === "container") {
    return clauseFor("container", target);
  }
  return kind ? clauseFor("yarn_application", `application_${number}`) : "";
}
