// The URL holds the whole state of a page, so that links, reloading and history need nothing more.

/** @import { Params } from "./types.js" */

/**
 * A relative link. Empty parameters are left out.
 * @param {string} path
 * @param {Params} params
 */
export function link(path, params = {}) {
  return `./${path}${merged(new URLSearchParams(), params)}`;
}

/**
 * A link to this page with some parameters changed.
 * @param {Params} changes
 */
export function changed(changes) {
  return `./${currentPage()}${merged(new URLSearchParams(location.search), changes)}`;
}

/**
 * Shows what a link names. With `replace`, it makes no entry in the history.
 * @param {string} href
 */
export function go(href, { replace = false } = {}) {
  const same = new URL(href, location.href).href === location.href;
  history[replace || same ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Records in the URL what the page already shows.
 * @param {Params} changes
 */
export function note(changes) {
  history.replaceState(null, "", changed(changes));
}

export function currentPage() {
  return location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
}

/**
 * @param {URLSearchParams} query
 * @param {Params} changes
 */
function merged(query, changes) {
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values].flat().filter((value) => value || value === 0)) {
      query.append(name, String(value));
    }
  }
  return query.size ? `?${query}` : "";
}
