// What feeds events in and out beside the savers: harvesters, collectors, agents and pipelines.

import { h } from "../lib/dom.js";
import { bytes, number } from "../lib/numbers.js";
import { badge, card } from "../widgets/panels.js";
import { faults, table, when } from "../widgets/table.js";

const PIPELINE_TONES = { STARTING: "warn", RUNNING: "good", FAILING: "bad" };

/** A card for each kind that the cluster has. */
export function feedCards({ harvest, collectors, agents, pipelines }) {
  return [
    Boolean(harvest) && card("Harvesters", harvestTable(harvest)),
    collectors.length > 0 && card("Collectors", collectorTable(collectors)),
    agents.length > 0 && card("Agents", agentTable(agents)),
    pipelines.length > 0 && card("Pipelines", pipelineTable(pipelines)),
  ];
}

function problemsOf({ problems }) {
  return problems.length ? problems.map((text) => h("div", { "data-tone": "bad" }, text)) : null;
}

function harvestTable(harvest) {
  return table(
    [harvest],
    ["Running", ({ harvesters, requested }) => `${harvesters.length} of ${requested}`],
    ["Jobs awaited", ({ awaited }) => number(awaited), "number"],
    ["Jobs failed", ({ failed }) => faults(failed), "number"],
    ["Problems", problemsOf, "wide"],
  );
}

function collectorTable(collectors) {
  return table(
    collectors,
    ["Address", (collector) => h("span.mono", collector.url)],
    ["Syslog", (collector) => collector.syslog.join(", ") || null, "optional"],
    ["Events", (collector) => number(collector.events), "number"],
    ["Refused requests", (collector) => faults(collector.refusedRequests), "number"],
    ["Dropped", (collector) => faults(collector.droppedEvents), "number"],
    ["Problems", problemsOf, "wide"],
  );
}

function agentTable(agents) {
  return table(
    agents,
    ["State", (agent) => (agent.silent ? badge("silent", "bad") : badge("reporting", "good"))],
    ["Host", (agent) => agent.host],
    ["Files", (agent) => number(agent.files), "number"],
    ["Unsent", (agent) => bytes(agent.unsentBytes), "number"],
    ["Last seen", (agent) => when(agent.lastSeen), "optional"],
    ["Problems", problemsOf, "wide"],
  );
}

function pipelineTable(pipelines) {
  return table(
    pipelines,
    ["State", ({ state }) => badge(state.toLowerCase(), PIPELINE_TONES[state])],
    ["Pipeline", (pipeline) => pipeline.name],
    ["File", (pipeline) => h("span.mono", pipeline.file), "optional"],
    ["Events", (pipeline) => number(pipeline.events), "number"],
    ["Records behind", (pipeline) => number(pipeline.lag), "number"],
    ["Missed", (pipeline) => faults(pipeline.missedRecords), "number"],
    ["Problems", problemsOf, "wide"],
  );
}
