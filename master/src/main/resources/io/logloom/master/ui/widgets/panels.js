// The frames of a page, and what they show while loading, when empty and on failure.

import { h, replace } from "../lib/dom.js";
import { repeat } from "../lib/repeat.js";
import { SECOND } from "../lib/time.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */

const WATCH_PAUSE = 3 * SECOND;
const STATE_TONES = { RUNNING: "info", SUCCEEDED: "good", FAILED: "bad", KILLED: "warn" };

/**
 * @param {Child} title
 * @param {Child} tools
 * @param {...Child} content
 */
export function page(title, tools, ...content) {
  return h("div.page", h("header", h("h1", title), h("div.tools", tools)), content);
}

/**
 * @param {string} title
 * @param {Child} content
 * @param {Child} [tools]
 */
export function card(title, content, tools) {
  const header = h("header", h("h2", title), h("div.tools", tools));
  return h("section.card", { "aria-label": title }, header, content);
}

/** @param {...[label: string, value: Child, tone?: string | false]} figures */
export function tiles(...figures) {
  return h(
    "dl.tiles",
    figures.map(([label, value, tone]) =>
      h("div", h("dt", label), h("dd", { "data-tone": tone }, value)),
    ),
  );
}

/** @param {Record<string, Child>} values by their names. Empty ones are left out. */
export function facts(values) {
  return h(
    "dl.facts",
    Object.entries(values).map(([name, value]) => value && h("div", h("dt", name), h("dd", value))),
  );
}

/** @param {string} tone good, warn, bad, info or none */
export function badge(text, tone = "none") {
  return h("span.badge", { "data-tone": tone }, text);
}

/** The state of a job or a run. */
export function stateBadge(state) {
  return badge(state.toLowerCase(), STATE_TONES[state]);
}

export function levelLabel(level) {
  return h("span.level", { "data-level": level }, level);
}

/** @param {...Child} advice */
export function empty(title, ...advice) {
  return h("div.empty", h("h3", title), advice);
}

/** @param {string[]} [sentences] what an answer lacks */
export function notices(sentences = []) {
  return [...new Set(sentences)].map((text) =>
    h("p.notice", { role: "status", "data-tone": "warn" }, icon("warning"), h("span", text)),
  );
}

/**
 * @param {{message: string}} error
 * @param {() => void} [retry]
 */
export function failure(error, retry) {
  return h(
    "p.notice",
    { role: "alert", "data-tone": "bad" },
    icon("warning"),
    h("span", error.message),
    retry && button("Try again", retry, "small"),
  );
}

/**
 * Shows an answer in a container, below its notices; or why there is none.
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 * @param {() => Promise<any>} load
 * @param {(answer: any) => Child} render
 */
export async function fill(container, signal, load, render) {
  container.ariaBusy = "true";
  const show = (content) => {
    if (!signal.aborted) {
      container.ariaBusy = "false";
      const controls = () => [...container.querySelectorAll("a, button")];
      const focused = controls().findIndex((control) => control.matches(":focus"));
      replace(container, content());
      /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
    }
  };
  try {
    const answer = await load();
    show(() => [notices(answer.notices), notices(answer.notes), render(answer)]);
  } catch (error) {
    show(() => failure(error, () => fill(container, signal, load, render)));
  }
}

/**
 * A new container that {@link fill} fills.
 * @param {AbortSignal} signal
 * @param {() => Promise<any>} load
 * @param {(answer: any) => Child} render
 */
export function loading(signal, load, render) {
  const container = h("div.loaded");
  fill(container, signal, load, render);
  return container;
}

/**
 * A container that is filled anew every few seconds, and at once by `refresh`.
 * @param {AbortSignal} signal
 * @param {() => Promise<any>} load
 * @param {(answer: any) => Child} render
 * @param {(answer: any) => unknown} [mayChange] the first answer for which it is false stays
 */
export function watching(signal, load, render, mayChange = () => true) {
  const element = h("div.loaded.watched");
  const settled = new AbortController();
  const refresh = () =>
    fill(element, signal, load, (answer) => {
      if (!mayChange(answer)) {
        settled.abort();
      }
      return render(answer);
    });
  // Filling would take away the button being pressed, the field in use, or the selected text.
  const inUse = () =>
    element.matches(":active, :has(input:focus)") ||
    (String(getSelection()) && getSelection()?.containsNode(element, true));
  repeat(WATCH_PAUSE, AbortSignal.any([signal, settled.signal]), async () => inUse() || refresh());
  return { element, refresh };
}
