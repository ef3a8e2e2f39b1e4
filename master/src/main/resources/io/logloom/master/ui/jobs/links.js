// Where a job, a container and their logs are shown.

import { link } from "../lib/url.js";

const CONTAINER = /(?:^|^https?:\/\/\S+\/)(container_(?:e\d+_)?\d+_\d+_\d+_\d+)(?:$|\/)/;
const JOB = /^(?:application|appattempt|job)(_\d+){2,3}$/;

export function jobLink(id) {
  return link("job", { id });
}

/** @param {string} [file] */
export function containerLink(id, file) {
  return link("container", { id, file });
}

/** The search page, for all events of a job or a container. */
export function searchLink(target, more = {}) {
  return link("", { target, since: "all", ...more });
}

/** @param {string} [file] only the files of that name */
export function zipLink(id, file) {
  return link(`v3/jobs/${encodeURIComponent(id)}/export`, { file });
}

/** The container that an id or a link to its logs names, if any. */
export function containerOf(text) {
  return CONTAINER.exec(text)?.[1];
}

/** The page of a pasted id, or of a history server's link to a container. Null for other text. */
export function linkOfPasted(text) {
  const container = containerOf(text);
  if (container) {
    return containerLink(container);
  }
  return JOB.test(text) ? jobLink(text) : null;
}
