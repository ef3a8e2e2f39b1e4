// A list of any length that has elements only for the rows in sight.

import { h, replace } from "../lib/dom.js";
import { dispatchKey } from "../lib/keys.js";
import { eventCells, headingCells } from "./event-row.js";

/** @import { LogEvent } from "../lib/types.js" */

/** As in events.css. */
const ROW_HEIGHT = 26;
const SPARE_ROWS = 10;
const ROWS_AHEAD = 100;

export class EventList {
  /** @type {LogEvent[]} */
  #events = [];
  /** @type {string[]} */
  #columns = [];
  /** @type {Map<LogEvent, HTMLElement>} rows are kept while in sight, and so is text selected in them */
  #rows = new Map();
  #active = -1;
  #frame = 0;
  #heading = h("div.event-row.heading", { "aria-hidden": "true" });
  #canvas = h("div.rows");
  #scroller = h(
    "div.scroller",
    {
      tabindex: 0,
      role: "listbox",
      "aria-label": "Events",
      onscroll: () => this.#render(),
      onkeydown: (event) => this.#onKey(event),
    },
    this.#canvas,
  );
  #on;

  element = h("div.event-list", this.#heading, this.#scroller);

  /**
   * @param {{open: (event: LogEvent) => void, move: (event: LogEvent) => void, nearEnd: () => void}} on
   */
  constructor(on) {
    this.#on = on;
    new ResizeObserver(() => this.#render()).observe(this.#scroller);
  }

  /** @returns {LogEvent | undefined} */
  get activeEvent() {
    return this.#events[this.#active];
  }

  /** Rows that are added on top do not move the ones being read. */
  show(events, addedOnTop = 0) {
    this.#events = events;
    this.#canvas.style.height = `${events.length * ROW_HEIGHT}px`;
    if (this.#active >= 0) {
      this.#active += addedOnTop;
    }
    if (addedOnTop && this.#scroller.scrollTop > 0) {
      this.#scroller.scrollTop += addedOnTop * ROW_HEIGHT;
    }
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  clear() {
    this.#active = -1;
    this.show([]);
    this.#render();
  }

  /** @param {string[]} columns */
  showColumns(columns) {
    if (!this.#heading.hasChildNodes() || String(columns) !== String(this.#columns)) {
      this.#columns = columns;
      replace(this.#heading, headingCells(columns));
      replace(this.#canvas);
      this.#rows.clear();
      this.#render();
    }
  }

  /** Makes an event the active one, if it is listed. */
  select(id) {
    const index = this.#events.findIndex((event) => event.id === id);
    if (index >= 0) {
      this.#activate(index);
    }
  }

  focus() {
    this.#scroller.focus();
  }

  /** Moves the active row, which starts at the first one in sight. */
  step(rows) {
    this.focus();
    const top = Math.ceil(this.#scroller.scrollTop / ROW_HEIGHT);
    this.#activate(this.#active < 0 ? top : this.#active + rows);
  }

  #activate(index) {
    this.#active = Math.min(Math.max(index, 0), this.#events.length - 1);
    const top = this.#active * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - this.#scroller.clientHeight;
    this.#scroller.scrollTop = Math.min(Math.max(this.#scroller.scrollTop, least), top);
    this.#render();
    if (this.activeEvent) {
      this.#on.move(this.activeEvent);
    }
  }

  #onKey(event) {
    const page = Math.floor(this.#scroller.clientHeight / ROW_HEIGHT) - 1;
    dispatchKey(event, {
      ArrowDown: () => this.step(1),
      ArrowUp: () => this.step(-1),
      PageDown: () => this.step(page),
      PageUp: () => this.step(-page),
      Home: () => this.#activate(0),
      End: () => this.#activate(Infinity),
      Enter: () => this.activeEvent && this.#on.open(this.activeEvent),
    });
  }

  #render() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const inSight = this.#events.slice(first, end);
    for (const [event, row] of this.#rows) {
      if (!inSight.includes(event)) {
        row.remove();
        this.#rows.delete(event);
      }
    }
    let next = this.#canvas.firstChild;
    inSight.forEach((event, offset) => {
      const row = this.#rows.get(event) ?? this.#newRow(event);
      if (row === next) {
        next = row.nextSibling;
      } else {
        this.#canvas.insertBefore(row, next);
      }
      row.id = `event-${first + offset}`;
      row.style.top = `${(first + offset) * ROW_HEIGHT}px`;
      row.ariaSelected = String(first + offset === this.#active);
      row.ariaPosInSet = String(first + offset + 1);
      row.ariaSetSize = String(this.#events.length);
    });
    this.#scroller.setAttribute("aria-activedescendant", `event-${this.#active}`);
    if (clientHeight && inSight.length && end + ROWS_AHEAD > this.#events.length) {
      this.#on.nearEnd();
    }
  }

  #newRow(event) {
    const onclick = () => {
      if (getSelection()?.isCollapsed) {
        this.#activate(this.#events.indexOf(event));
        this.#on.open(event);
      }
    };
    const attributes = { role: "option", "data-level": event.level, onclick };
    const row = h("div.event-row", attributes, eventCells(event, this.#columns));
    this.#rows.set(event, row);
    return row;
  }
}
