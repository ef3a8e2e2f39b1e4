// The search page. Every control changes the URL, and `update` makes the page agree with it.

import { readAll } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { shortcuts } from "../lib/keys.js";
import { printable } from "../lib/printable.js";
import { repeat } from "../lib/repeat.js";
import { pinned, SECOND } from "../lib/time.js";
import { changed, go, link, note } from "../lib/url.js";
import { button, dropdown, iconButton } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { loading } from "../widgets/panels.js";
import { rangeOf } from "../widgets/time-picker.js";
import { offerAlert } from "./alert-rule.js";
import { openContext } from "./context.js";
import { eventDetails } from "./event-details.js";
import { EventsView } from "./events-view.js";
import { FieldList } from "./field-list.js";
import { PatternsView } from "./patterns-view.js";
import { Suggestions } from "./suggestions.js";
import { Toolbar } from "./toolbar.js";
import { Volume } from "./volume.js";

/** @import { Search, View } from "../lib/types.js" */

const DEFAULT_SINCE = "15m";
const LIVE_CHART_PAUSE = 5 * SECOND;
const LIVE_FIELDS_PAUSE = 20 * SECOND;
const FORMATS = { text: "Text", csv: "CSV", json: "JSON lines" };

/** A search's URL always has a parameter, since the bare address may lead to the jobs. */
export const BLANK_SEARCH = { since: DEFAULT_SINCE };

/** @returns {View} */
export function searchPage(params, signal) {
  const page = new SearchPage(params, signal);
  page.update(params);
  return page;
}

/** @returns {Search} */
function searchOf(params) {
  const [q, target, level] = ["q", "target", "level"].map((name) => params.get(name) ?? "");
  return { q, target, level, ...rangeOf(params, DEFAULT_SINCE) };
}

class SearchPage {
  #volume = new Volume();
  #fields = new FieldList();
  #patterns = new PatternsView();
  #events = new EventsView({
    open: (event) => this.#openEvent(event.id),
    move: (event) => this.#eventId && this.#openEvent(event.id),
    retry: () => this.#run(),
  });
  #tabs = h("nav.tabs", { "aria-label": "Results" });
  #viewControls = h("div.tools");
  #view = h("div.view");
  #downloads = h("div.menu.downloads", { onclick: () => this.#downloads.hidePopover() });
  #details = h("aside.details", { "aria-label": "Event", hidden: true });
  #toolbar;
  #params;
  #signal;
  #running = new AbortController();
  /** What the results, the details and the context are of. */
  #runKey = "";
  #eventId = "";
  #contextId = "";
  /** @type {HTMLDialogElement | undefined} */
  #context;

  /**
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal
   */
  constructor(params, signal) {
    this.#params = params;
    this.#signal = signal;
    const { list } = this.#events;
    this.#toolbar = new Toolbar(searchOf(params), {
      submit: (values) => {
        // Searching again for the same brings it up to date.
        this.#runKey = "";
        go(changed({ ...values, event: null }));
      },
      leave: () => list.focus(),
    });
    const bar = h(
      "div.result-bar",
      iconButton("sidebar", "Show or hide the fields", () => this.element.classList.toggle("flip")),
      this.#tabs,
      this.#viewControls,
      button([icon("bell"), h("span", "Alert")], () => offerAlert(searchOf(this.#params)), "quiet"),
      dropdown([icon("download"), h("span", "Download")], this.#downloads).element,
    );
    const results = h("div.results", this.#volume.element, bar, this.#view);
    const body = h("div.search-body", this.#fields.element, results, this.#details);
    this.element = h("div.search", this.#toolbar.element, body);
    shortcuts(
      {
        "/": () => this.#toolbar.query.input.select(),
        t: () => this.#toolbar.time.open(),
        z: () => this.#toolbar.time.zoomOut(),
        l: () => this.#toolbar.toggleLive(),
        p: () => this.#events.togglePause(),
        j: () => list.step(1),
        k: () => list.step(-1),
        c: () => go(changed({ context: this.#eventId || list.activeEvent?.id })),
        Escape: () => this.#closeEvent(),
      },
      signal,
    );
  }

  /** @param {URLSearchParams} params */
  update(params) {
    if (!params.size) {
      note(BLANK_SEARCH);
    }
    this.#params = params;
    const key = JSON.stringify([
      searchOf(params),
      ["live", "view", "new"].map((name) => params.get(name)),
    ]);
    if (key !== this.#runKey) {
      this.#runKey = key;
      this.#run();
    }
    const patterns = params.get("view") === "patterns";
    const tab = (label, view, current) =>
      h("a", { href: changed({ view, live: null }), "aria-current": current && "page" }, label);
    replace(this.#tabs, tab("Events", null, !patterns), tab("Patterns", "patterns", patterns));
    this.#events.list.showColumns(params.getAll("column"));
    this.#showEvent(params.get("event") ?? "");
    this.#showContext(params.get("context") ?? "");
  }

  #run() {
    this.#running.abort();
    this.#running = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#running.signal]);
    const asked = searchOf(this.#params);
    const search = { ...asked, since: pinned(asked.since), until: pinned(asked.until) };
    const patterns = this.#params.get("view") === "patterns";
    const live = this.#params.has("live") && !patterns && !asked.until;
    document.title = printable(`${asked.q || "Search"} · Logloom`);
    this.#toolbar.show(asked, live);
    this.#toolbar.query.suggestions = new Suggestions(search, signal, () => this.#fields.names);

    const view = patterns ? this.#patterns : this.#events;
    if (!view.element.isConnected) {
      replace(this.#view, view.element);
      replace(this.#viewControls, view.controls);
    }
    const ready = patterns
      ? this.#patterns.load(search, this.#params.has("new"), signal)
      : this.#events.load(search, live, signal);
    ready.then(() => this.#events.list.select(this.#eventId));
    this.#volume.markStale();
    if (live) {
      const unlessPaused = (load) => async () => this.#events.results?.paused || load();
      repeat(
        LIVE_CHART_PAUSE,
        signal,
        unlessPaused(() => this.#volume.load(asked, signal)),
      );
      repeat(
        LIVE_FIELDS_PAUSE,
        signal,
        unlessPaused(() => this.#fields.load(asked, signal, ready)),
      );
    } else {
      this.#fields.load(search, signal, ready);
      this.#volume.load(search, signal);
    }
    const download = ([format, label]) => {
      const href = link("v3/search", { ...search, limit: 0, format, download: true });
      return h("a.button.quiet", { href, download: true }, label);
    };
    replace(this.#downloads, Object.entries(FORMATS).map(download));
  }

  #openEvent(id) {
    go(changed({ event: id }), { replace: true });
  }

  #closeEvent() {
    if (this.#eventId) {
      this.#openEvent(null);
      this.#events.list.focus();
    }
  }

  #showEvent(id) {
    if (id === this.#eventId) {
      return;
    }
    this.#eventId = id;
    this.#details.hidden = !id;
    const listed = this.#events.results?.events.find((event) => event.id === id);
    const fetched = () =>
      loading(
        this.#signal,
        () => readAll("search/context", { id, before: 0, after: 0 }, this.#signal),
        ({ events }) => events.map(eventDetails),
      );
    replace(
      this.#details,
      iconButton("close", "Close the event", () => this.#closeEvent()),
      id && (listed ? h("div", eventDetails(listed)) : fetched()),
    );
  }

  #showContext(id) {
    if (id === this.#contextId) {
      return;
    }
    this.#contextId = id;
    this.#context?.close();
    this.#context = id ? openContext(id) : undefined;
    this.#context?.addEventListener("close", () => {
      if (this.#contextId === id && !this.#signal.aborted) {
        go(changed({ context: null }), { replace: true });
      }
    });
  }
}
