// What a chart can draw of a histogram.

import { svg } from "../lib/dom.js";
import { LEVELS } from "../lib/fields.js";
import { number, sum } from "../lib/numbers.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Bucket } from "../lib/types.js" */

/**
 * @typedef {object} Layer
 * @property {number} smallestStep of the value axis
 * @property {(bucket: Bucket) => number[]} extent values that the axis has to cover
 * @property {(buckets: Bucket[], x: (index: number) => number, y: (value: number) => number)
 *   => Child} marks
 * @property {(bucket: Bucket) => {name: string, value: string}[]} describe
 */

/** One error among a million events still has to be seen. */
const LEAST_BAR_HEIGHT = 1.5;

/**
 * Stacked bars, with the gravest level at the bottom, where heights are easiest to compare.
 * @returns {Layer}
 */
export function levelBars(levels = LEVELS) {
  const present = (bucket) => levels.filter((level) => bucket.levels[level]).reverse();
  return {
    smallestStep: 1,
    extent: (bucket) => [0, sum(present(bucket), (level) => bucket.levels[level])],
    marks: (buckets, x, y) =>
      buckets.map((bucket, index) => {
        const gap = Math.min(2, (x(1) - x(0)) / 5);
        let top = y(0);
        return present(bucket).map((level) => {
          const height = Math.max(LEAST_BAR_HEIGHT, y(0) - y(bucket.levels[level]));
          top -= height;
          const box = { x: x(index) + gap / 2, y: top, width: x(1) - x(0) - gap, height };
          return svg("rect", { class: "bar", "data-level": level, ...box });
        });
      }),
    describe: (bucket) =>
      present(bucket).map((name) => ({ name, value: number(bucket.levels[name]) })),
  };
}

/**
 * A numeric field's mean as a line, in a band from its least to its greatest value.
 * @type {Layer}
 */
export const valueLine = {
  smallestStep: 0,
  extent: ({ values }) => (values ? [values.min, values.max] : []),
  marks: (buckets, x, y) => {
    const points = buckets.flatMap(({ values }, index) =>
      values ? [{ ...values, x: x(index + 0.5) }] : [],
    );
    const line = (name) => points.map((point) => `${point.x},${y(point[name])}`);
    return [
      svg("polygon", { class: "band", points: [...line("max"), ...line("min").reverse()] }),
      svg("polyline", { class: "line", points: line("mean") }),
      points.map((point) => svg("circle", { class: "dot", cx: point.x, cy: y(point.mean), r: 2 })),
    ];
  },
  describe: ({ values }) =>
    values
      ? ["max", "mean", "min", "count"].map((name) => ({ name, value: number(values[name]) }))
      : [],
};
