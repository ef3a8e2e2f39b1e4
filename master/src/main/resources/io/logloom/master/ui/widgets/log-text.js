// Shows what programs logged, with a query's matches marked and stack traces folded.

import { h } from "../lib/dom.js";
import { plural } from "../lib/numbers.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Matches } from "../lib/types.js" */

const FRAME = /^\s+(at |\.\.\. \d+ )/;
const FRAMES_SHOWN = 3;

/**
 * A part of a text, with its matches marked.
 * @param {string} text
 * @param {Matches} matches in order
 */
export function marked(text, matches = [], from = 0, to = text.length) {
  /** @type {Child[]} */
  const parts = [];
  let done = from;
  for (const match of matches) {
    const [start, end] = [Math.max(match[0], done), Math.min(match[1], to)];
    if (start < end) {
      parts.push(text.slice(done, start), h("mark", text.slice(start, end)));
      done = end;
    }
  }
  return [parts, text.slice(done, to)];
}

/**
 * A whole text. Each run of stack frames is folded after its first few, unless it has a match.
 * @param {string} text
 * @param {Matches} matches
 */
export function folded(text, matches = []) {
  const parts = runsOf(text).map(({ frames, starts, end }) => {
    if (!frames) {
      return h("div", marked(text, matches, starts[0], end));
    }
    if (starts.length <= FRAMES_SHOWN + 1) {
      return h("div.frames", marked(text, matches, starts[0], end));
    }
    const cut = starts[FRAMES_SHOWN];
    return h(
      "div.frames",
      marked(text, matches, starts[0], cut),
      h(
        "details",
        { open: matches.some((match) => match[1] > cut && match[0] < end) },
        h("summary", plural(starts.length - FRAMES_SHOWN, "more frame")),
        marked(text, matches, cut, end),
      ),
    );
  });
  return h("div.log-text", parts);
}

/** Divides a text into runs of lines that are all stack frames, or all not. */
export function runsOf(text) {
  /** @type {{frames: boolean, starts: number[], end: number}[]} */
  const runs = [];
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const frames = FRAME.test(line);
    if (runs.at(-1)?.frames !== frames) {
      runs.push({ frames, starts: [], end: index });
    }
    const run = runs[runs.length - 1];
    run.starts.push(index);
    run.end += line.length;
  }
  return runs;
}
