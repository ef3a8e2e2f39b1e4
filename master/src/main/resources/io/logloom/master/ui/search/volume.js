// How many events match, over time and by level.

import { get } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { LEVELS } from "../lib/fields.js";
import { compact, number, sum } from "../lib/numbers.js";
import { duration } from "../lib/time.js";
import { go } from "../lib/url.js";
import { Chart } from "../widgets/chart.js";
import { levelBars } from "../widgets/chart-layers.js";
import { failure, notices } from "../widgets/panels.js";
import { narrowedLink } from "./filters.js";

const BUCKETS = 80;

export class Volume {
  #chart = new Chart("Events over time", levelBars());
  #summary = h("header");
  #messages = h("div");

  element = h("section.volume", this.#summary, this.#messages, this.#chart.element);

  /** What was shown stays, dimmed, until the answer is there. */
  markStale() {
    this.element.ariaBusy = "true";
  }

  async load(search, signal) {
    const params = { ...search, buckets: BUCKETS };
    const answer = await get("search/histogram", params, signal).catch((error) => error);
    if (signal.aborted) {
      return;
    }
    this.element.ariaBusy = "false";
    // The list explains a search that is refused.
    this.element.hidden =
      answer.code === "BAD_REQUEST" || (!answer.total && answer.buckets?.length === 0);
    if (answer instanceof Error) {
      replace(this.#summary);
      replace(
        this.#messages,
        failure(answer, () => this.load(search, signal)),
      );
      this.#chart.element.hidden = true;
      return;
    }
    replace(
      this.#summary,
      h("h2.total", h("strong", number(answer.total)), answer.total === 1 ? " event" : " events"),
      h("span.muted", `${duration(answer.interval)} a bar`),
      h("div.legend", legend(answer.buckets)),
    );
    replace(this.#messages, notices(answer.notices));
    this.#chart.element.hidden = false;
    this.#chart.show(answer);
  }
}

function legend(buckets) {
  return LEVELS.toReversed().map((level) => {
    const count = sum(buckets, (bucket) => bucket.levels[level] ?? 0);
    const attributes = { onclick: () => go(narrowedLink(`level:${level}`)), "data-level": level };
    return count > 0 && h("button.key", attributes, level, h("span.muted", compact(count)));
  });
}
