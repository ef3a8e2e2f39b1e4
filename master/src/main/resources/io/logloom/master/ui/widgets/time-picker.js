// Chooses the range of time that the URL's `since` and `until` name.

import { h } from "../lib/dom.js";
import { boundOf, describeRange, iso, resolve, typedOf } from "../lib/time.js";
import { changed, go } from "../lib/url.js";
import { button, dropdown, form, iconButton, input, labelled, submit } from "./controls.js";
import { icon } from "./icons.js";

const PRESETS = ["5m", "15m", "1h", "3h", "12h", "24h", "7d", "30d", "all"];

/** @param {URLSearchParams} params */
export function rangeOf(params, defaultSince) {
  return { since: params.get("since") || defaultSince, until: params.get("until") ?? "" };
}

/** Shows the range between two times, in milliseconds. */
export function zoomTo(since, until) {
  choose(iso(since), until >= Date.now() ? "" : iso(until));
}

function choose(since, until, others = {}) {
  go(changed({ ...others, since, until, event: null, ...(until && { live: null }) }));
}

export class TimePicker {
  #label = h("span");
  #since = input("since", { required: true });
  #until = input("until", { placeholder: "now" });
  #problem = h("p.hint", { role: "alert", "data-tone": "bad" });
  #panel = h("div.menu.time-menu");
  #zoomOut = iconButton("zoomOut", "Zoom out", () => this.zoomOut());
  #menu = dropdown([icon("clock"), this.#label], this.#panel);
  #drafts;
  #range = { since: "", until: "" };

  element = h("div.time-picker", this.#menu.element, this.#zoomOut);

  /**
   * @param {{since: string, until: string}} range
   * @param {() => object} [drafts] other parameters to apply with a range
   */
  constructor(range, drafts) {
    this.#drafts = drafts;
    const preset = (since) =>
      button(describeRange({ since, until: "" }), () => this.#choose(since, ""), "quiet");
    this.#panel.append(
      h("div.presets", PRESETS.map(preset)),
      form(
        (typed) => this.#chooseTyped(typed),
        labelled("From", this.#since),
        labelled("To", this.#until),
        h("p.hint", "A time such as 2027-01-31 08:00, or an age such as 90m or 2d."),
        this.#problem,
        submit("Apply"),
      ),
    );
    this.#panel.querySelector("button")?.setAttribute("autofocus", "");
    this.#menu.opener.id = "time-range";
    this.show(range);
  }

  /** @param {{since: string, until: string}} range */
  show(range) {
    this.#range = range;
    this.#label.textContent = describeRange(range);
    this.#since.value = typedOf(range.since);
    this.#until.value = typedOf(range.until);
    this.#problem.textContent = "";
    this.#zoomOut.disabled = Number.isNaN(resolve(range.since));
  }

  open() {
    this.#menu.opener.focus();
    this.#panel.showPopover();
  }

  /** Doubles the range. What would reach into the future is added to the past. */
  zoomOut() {
    const [since, until] = [resolve(this.#range.since), resolve(this.#range.until) || Date.now()];
    if (since < until) {
      const end = Math.min(until + (until - since) / 2, Math.max(until, Date.now()));
      zoomTo(end - 2 * (until - since), end);
    }
  }

  #chooseTyped(typed) {
    const [since, until] = [boundOf(typed.since), boundOf(typed.until)];
    if (!since || until === null) {
      this.#problem.textContent = `“${since ? typed.until : typed.since}” is not a time or an age.`;
    } else if (resolve(since) >= resolve(until)) {
      this.#problem.textContent = "The start must be before the end.";
    } else {
      this.#choose(since, until);
    }
  }

  #choose(since, until) {
    this.#panel.hidePopover();
    choose(since, until, this.#drafts?.());
  }
}
