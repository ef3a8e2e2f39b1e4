// A chart over time. Dragging zooms in; so do the arrows, with Shift for a span, and then Enter.

import { h, replace, svg } from "../lib/dom.js";
import { dispatchKey } from "../lib/keys.js";
import { compact } from "../lib/numbers.js";
import { duration, shortTime } from "../lib/time.js";
import { timeTicks, valueTicks } from "./chart-axes.js";
import { zoomTo } from "./time-picker.js";

/** @import { Histogram } from "../lib/types.js" */
/** @import { Layer } from "./chart-layers.js" */

const MARGIN = { left: 46, right: 12, top: 10, bottom: 22 };
const LABEL_WIDTH = 90;

export class Chart {
  #plot = svg("svg", { "aria-hidden": "true" });
  #brush = h("div.brush", { hidden: true });
  #tip = h("div.tip", { hidden: true, role: "status" });
  #layer;
  /** @type {Histogram} */
  #histogram = { interval: 1, total: 0, buckets: [], notices: [] };
  /** The bucket that is pointed at, and the one where a drag began. */
  #at = -1;
  #anchor = -1;

  /**
   * @param {string} label
   * @param {Layer} layer
   */
  constructor(label, layer) {
    this.#layer = layer;
    this.element = h(
      "div.chart",
      {
        tabindex: 0,
        role: "group",
        "aria-label": `${label}. Choose with the arrows and Shift, and zoom in with Enter.`,
        onpointerdown: (event) => this.#beginDrag(event),
        onpointermove: (event) => this.#point(this.#bucketAt(event), this.#anchor),
        onpointerup: () => this.#anchor >= 0 && this.#zoom(),
        onpointerleave: () => this.#point(-1, -1),
        onblur: () => this.#point(-1, -1),
        onkeydown: (event) => this.#onKey(event),
      },
      this.#brush,
      this.#plot,
      this.#tip,
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Histogram} histogram */
  show(histogram) {
    this.#histogram = histogram;
    this.#draw();
    return this.element;
  }

  #x(index) {
    const width = this.element.clientWidth - MARGIN.left - MARGIN.right;
    return MARGIN.left + (width * index) / this.#histogram.buckets.length;
  }

  #timeOf(index) {
    return Date.parse(this.#histogram.buckets[0].time) + index * this.#histogram.interval;
  }

  #draw() {
    const { buckets, interval } = this.#histogram;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!buckets.length || width <= MARGIN.left + MARGIN.right) {
      replace(this.#plot);
      return;
    }
    const values = buckets.flatMap(this.#layer.extent);
    const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
    const ticks = valueTicks(low, high, this.#layer.smallestStep);
    const floor = height - MARGIN.bottom;
    const scale = (floor - MARGIN.top) / (ticks[ticks.length - 1] - ticks[0]);
    const y = (value) => floor - (value - ticks[0]) * scale;
    const [start, end] = [this.#timeOf(0), this.#timeOf(buckets.length)];
    replace(
      this.#plot,
      ticks.map((value) => [
        svg("path", { class: "grid", d: `M${MARGIN.left} ${y(value)}H${width - MARGIN.right}` }),
        svg("text", { class: "value", x: MARGIN.left - 8, y: y(value) }, compact(value)),
      ]),
      timeTicks(start, end, width / LABEL_WIDTH).map(({ time, label }) => {
        const x = this.#x((time - start) / interval);
        return x < width - LABEL_WIDTH / 3 && svg("text", { x, y: height - 6 }, label);
      }),
      this.#layer.marks(buckets, (index) => this.#x(index), y),
    );
  }

  #bucketAt(event) {
    const x = event.clientX - this.element.getBoundingClientRect().left;
    return this.#clamped(Math.floor((x - this.#x(0)) / (this.#x(1) - this.#x(0))));
  }

  #clamped(index) {
    return Math.min(Math.max(index || 0, 0), this.#histogram.buckets.length - 1);
  }

  #beginDrag(event) {
    if (event.button === 0) {
      this.element.setPointerCapture(event.pointerId);
      this.#point(this.#bucketAt(event), this.#bucketAt(event));
    }
  }

  #onKey(event) {
    const move = (step) => {
      const from = this.#at < 0 ? this.#histogram.buckets.length : this.#at;
      const anchor = this.#anchor < 0 ? this.#clamped(from) : this.#anchor;
      this.#point(this.#clamped(from + step), event.shiftKey ? anchor : -1);
    };
    dispatchKey(event, {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Enter: () => this.#at >= 0 && this.#zoom(),
      Escape: () => this.#point(-1, -1),
    });
  }

  /** The first chosen bucket, and the one after the last. */
  #span() {
    const other = this.#anchor < 0 ? this.#at : this.#anchor;
    return [Math.min(this.#at, other), Math.max(this.#at, other) + 1];
  }

  #point(at, anchor) {
    this.#at = at;
    this.#anchor = anchor;
    const bucket = this.#histogram.buckets[at];
    this.#brush.hidden = !bucket;
    this.#tip.hidden = !bucket;
    if (!bucket) {
      return;
    }
    const [first, end] = this.#span();
    const [left, right] = [this.#x(first), this.#x(end)];
    Object.assign(this.#brush.style, { left: `${left}px`, width: `${right - left}px` });
    const length = duration((end - first) * this.#histogram.interval);
    const rows = end - first === 1 ? this.#layer.describe(bucket) : [];
    replace(
      this.#tip,
      h("strong", shortTime(this.#timeOf(first)), h("span.muted", length)),
      rows.map(({ name, value }) => h("div", h("span.key", { "data-level": name }, name), value)),
    );
    const fits = right + this.#tip.offsetWidth + MARGIN.right < this.element.clientWidth;
    this.#tip.style.left = `${fits ? right + 8 : Math.max(0, left - 8 - this.#tip.offsetWidth)}px`;
  }

  #zoom() {
    const [since, until] = this.#span().map((index) => this.#timeOf(index));
    this.#point(-1, -1);
    zoomTo(since, until);
  }
}
