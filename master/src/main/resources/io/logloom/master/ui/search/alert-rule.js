// Turns a search into a rule for alerts.yml.

import { sendText } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { clauseFor } from "../lib/fields.js";
import { button, form, input, labelled } from "../widgets/controls.js";
import { copy, openDialog } from "../widgets/dialogs.js";
import { fill } from "../widgets/panels.js";
import { replayOutcome } from "../widgets/replay.js";

/** @import { Search } from "../lib/types.js" */

/** @param {Search} search */
export function offerAlert(search) {
  const closed = new AbortController();
  const yaml = h("pre.yaml");
  const outcome = h("div");
  const [, application = ""] = search.target.split("/");
  const fields = form(
    () => {},
    labelled("Application", input("application", { value: application, placeholder: "All" })),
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
function ruleFor({ q, target, level }, { application = "", threshold = 0, minutes = 5 }) {
  const clauses = [
    q.trim() && `(${q.trim()})`,
    ...targetClauses(target),
    level && `level:[${level} TO *]`,
    `timestamp:[NOW-${minutes}MINUTES TO NOW]`,
  ];
  return `applications:
- name: ${JSON.stringify(application.trim() || "*")}
  alertRules:
  - query: ${JSON.stringify(clauses.filter(Boolean).join(" AND "))}
    resultThreshold: ${threshold}
    retryInterval: 15
    alertProfiles: [oncall]
  emailProfiles:
  - {name: oncall, addresses: [oncall@example.com]}
`;
}

function targetClauses(target) {
  const yarn = /^(application|appattempt|job|container(?:_e\d+)?)_(\d+_\d+)/.exec(target);
  if (yarn) {
    return yarn[1].startsWith("container")
      ? [clauseFor("container", target)]
      : [clauseFor("yarn_application", `application_${yarn[2]}`)];
  }
  const parts = target.split("/");
  return ["namespace", "application", "program"].map(
    (field, index) => parts[index] && clauseFor(field, parts[index]),
  );
}
