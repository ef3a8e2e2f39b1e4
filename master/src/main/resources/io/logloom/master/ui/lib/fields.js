// The fields of an event, and the query clauses that select them.

/** @import { LogEvent } from "./types.js" */

export const LEVELS = ["TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"];

const BUILT_IN = [
  ...["level", "namespace", "application", "program", "instance", "host", "logger", "thread"],
  ...["run", "container", "yarn_application", "file"],
];

/** Other names that mean something in a query, so that a custom field needs the prefix. */
const RESERVED = [
  ...["message", "throwable", "timestamp", "received", "id", "stream", "text"],
  ...["category", "threadname", "hostname", "container_id", "application_id"],
  ...["and", "or", "not", "to", "fn"],
];
const CUSTOM_PREFIX = "fields.";

/** @param {LogEvent} event */
export function streamOf(event) {
  return `${event.namespace}/${event.application}/${event.program}`;
}

/**
 * The fields that an event has, by the names that queries use.
 * @param {LogEvent} event
 * @returns {Map<string, string>}
 */
export function fieldsOf(event) {
  const fields = new Map(BUILT_IN.filter((name) => event[name]).map((name) => [name, event[name]]));
  for (const [name, value] of Object.entries(event.fields)) {
    const taken = [...BUILT_IN, ...RESERVED].includes(name.toLowerCase());
    fields.set(taken || name.startsWith(CUSTOM_PREFIX) ? CUSTOM_PREFIX + name : name, value);
  }
  return fields;
}

/** A field's name as a query spells it. */
export function escapeName(name) {
  return name.replace(/[^\p{L}\p{N}_.]/gu, "\\$&");
}

export function clauseFor(name, value) {
  const plain = /^\w+$/.test(value) && !/^(AND|OR|NOT|TO|fn)$/.test(value);
  return `${escapeName(name)}:${plain ? value : `"${value.replace(/["\\]|^\*$/g, "\\$&")}"`}`;
}

export function negated(clause) {
  const single = /^[\w.]+:(\w+|"[^"]*")$/.test(clause);
  return single ? `NOT ${clause}` : `NOT (${clause})`;
}

/** A space binds looser than OR, so the query needs no parentheses. */
export function narrowed(query, clause) {
  return ["", "*"].includes(query.trim()) ? clause : `${query.trim()} ${clause}`;
}
