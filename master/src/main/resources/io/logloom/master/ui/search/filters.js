// The small buttons beside a field or a value, which change the search in the URL.

import { h } from "../lib/dom.js";
import { narrowed, negated } from "../lib/fields.js";
import { changed, go } from "../lib/url.js";
import { iconButton } from "../widgets/controls.js";

const current = () => new URLSearchParams(location.search);

/** A link to the events of this search that also match a clause. */
export function narrowedLink(clause) {
  return changed({ q: narrowed(current().get("q") ?? "", clause), event: null, view: null });
}

export function filterButtons(clause) {
  return h(
    "span.filters",
    iconButton("plus", `Only ${clause}`, () => go(narrowedLink(clause))),
    iconButton("minus", `Without ${clause}`, () => go(narrowedLink(negated(clause)))),
  );
}

export function columnButton(name) {
  return iconButton("column", `Show or hide the column ${name}`, () => {
    const shown = current().getAll("column");
    const column = shown.includes(name) ? shown.filter((each) => each !== name) : [...shown, name];
    go(changed({ column }));
  });
}
