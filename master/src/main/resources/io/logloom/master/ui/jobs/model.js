// What the pages work out from the API's jobs and containers.

import { get } from "../lib/api.js";
import { elapsed } from "../lib/time.js";

/** YARN writes these for every container, and they are seldom what a reader came for. */
const LAUNCH_FILE = /^(launch_container\.sh|directory\.info|prelaunch\.(out|err))$/;

/** A job with its containers. Without `job` if the catalog has none that the reader may see. */
export async function loadJob(id, params, signal) {
  try {
    // The notes say which job a name stood for, which the page shows anyway.
    return { ...(await get(`jobs/${encodeURIComponent(id)}`, params, signal)), notes: [] };
  } catch (error) {
    if (error.code !== "NOT_FOUND") {
      throw error;
    }
    return { containers: [], unknown: error.message };
  }
}

/** How long a job took, or has taken so far. */
export function durationOf({ state, started, finished }) {
  const end = state === "RUNNING" ? Date.now() : Date.parse(finished);
  return Number.isNaN(end) ? null : elapsed(end - Date.parse(started));
}

/** Whether more of a job's logs are still to come. */
export function isArriving({ state, logs }) {
  return state === "RUNNING" || logs === "awaited";
}

/** Why a job's logs may not all be there. Null if they should be. */
export function missingLogs({ job: { state, logs, events }, harvestProblem }) {
  if (harvestProblem || logs === "failed") {
    return `Not all of this job's logs are harvested. ${harvestProblem ?? ""}`.trim();
  }
  if (logs === "awaited") {
    return state === "RUNNING"
      ? "This job is running. Lines that no agent sends appear once YARN has aggregated them."
      : "This job has ended, and its logs are not harvested yet.";
  }
  return logs === "off" && !events
    ? "This job's logs are not harvested, and no agent has sent them."
    : null;
}

/** A container's id without its job's part, as in 01_000002: the attempt and the number. */
export function shortId(container) {
  return container.split("_").slice(-2).join("_");
}

/** Those with every word of the filter: application masters first, and then by their errors. */
export function listedContainers(containers, filter) {
  const words = filter.toLowerCase().split(/\s+/);
  const matches = ({ id, host, files }) => {
    const text = [id, host, ...files.map((file) => file.name)].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return containers
    .filter(matches)
    .sort(
      (one, other) =>
        other.isMaster - one.isMaster || other.errors - one.errors || (one.id < other.id ? -1 : 1),
    );
}

/** Adds up the containers, or their files, that share a name. The most errors come first. */
export function totalsBy(parts, nameOf) {
  const totals = new Map();
  for (const part of parts.filter(nameOf)) {
    const name = nameOf(part);
    const { containers = 0, events = 0, errors = 0 } = totals.get(name) ?? {};
    const added = { events: events + part.events, errors: errors + part.errors };
    totals.set(name, { name, containers: containers + 1, ...added });
  }
  return [...totals.values()].sort(
    (one, other) => other.errors - one.errors || other.events - one.events,
  );
}

/** A container's files, with the one that a reader most likely wants first. */
export function rankedFiles(files) {
  const isOwn = (file) => Number(!LAUNCH_FILE.test(file.name));
  return [...files].sort(
    (one, other) =>
      other.errors - one.errors || isOwn(other) - isOwn(one) || other.events - one.events,
  );
}

/** How long a run took, beside another. */
export function durationChange({ state, duration }, other) {
  if (typeof duration !== "number" || typeof other.duration !== "number") {
    return "The durations cannot be compared.";
  }
  const took = `It ${state === "RUNNING" ? "has run for" : "took"} ${elapsed(duration)}`;
  if (elapsed(duration) === elapsed(other.duration)) {
    return `${took}, as long as the other run.`;
  }
  const change = duration - other.duration;
  const comparison = `${elapsed(Math.abs(change))} ${change > 0 ? "longer" : "less"}`;
  return `${took}, which is ${comparison} than the other run.`;
}
