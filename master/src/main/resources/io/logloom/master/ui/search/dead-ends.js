// What to do about a search that finds nothing, or cannot be read.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/numbers.js";
import { changed } from "../lib/url.js";
import { empty, loading } from "../widgets/panels.js";

/** @import { Search } from "../lib/types.js" */

/** A hint must not cost as much as a search of all time. */
const HINT_SECONDS = 3;

/**
 * @param {Search} search
 * @param {AbortSignal} signal
 */
export function nothingFound(search, signal) {
  const bounded = search.since !== "all" || search.until;
  const load = async () => {
    const always = { ...search, since: "all", until: "", timeout: HINT_SECONDS };
    const [explanation, elsewhere] = await Promise.all([
      search.q ? get("search/explain", search, signal) : {},
      bounded ? get("search/count", always, signal) : { count: 0, notices: [] },
    ]);
    return { ...explanation, count: elsewhere.count, counted: !elsewhere.notices.length };
  };
  return loading(signal, load, ({ reading, suggestion, count, counted }) => {
    const narrowed = search.target || search.level;
    if (!search.q && !narrowed && !count && counted) {
      return empty(
        "Nothing has been logged yet",
        h("p", "Add the appender to a program, or import files that you already have:"),
        h("pre", "logloom import /var/log/hadoop"),
      );
    }
    const offer = (label, changes) => h("a.button", { href: changed(changes) }, label);
    return empty(
      "No events match",
      reading && h("p", "The query was read as: ", h("code", reading)),
      h(
        "div.tools",
        (count > 0 || !counted) &&
          offer(counted ? `Show ${plural(count, "event")} at other times` : "Search all time", {
            since: "all",
            until: null,
          }),
        suggestion && offer(["Look inside words: ", h("code", suggestion)], { q: suggestion }),
        narrowed && offer("Search all applications and levels", { target: null, level: null }),
      ),
    );
  });
}

/** Points at the place in the query, where the master names one. */
export function refusal({ message, position }, query) {
  const place = Math.min(position ?? NaN, query.length);
  const refused = empty(
    "This search cannot be run",
    place >= 0 &&
      h("pre", query.slice(0, place), h("mark", query[place] ?? " "), query.slice(place + 1)),
    h("p", message),
  );
  refused.role = "alert";
  return refused;
}
