// What could complete the word at a query's caret: a field's name, or one of its values.

import { get } from "../lib/api.js";
import { escapeName } from "../lib/fields.js";
import { compact } from "../lib/numbers.js";

/** @import { Search } from "../lib/types.js" */
/** @typedef {{label: string, note: string, from: number, text: string}} Suggestion */

const MOST = 12;
const VALUES_FETCHED = 100;
const NAME = /(?<=^|[\s(])[-+]?([\w.]*)$/;
const VALUE = /(?<=^|[\s(])[-+]?(([\w.]+):(?:"([^"]*)|([^\s"()[{/]*)))$/;
/** Their values are all different, and costly to count. */
const FREE_TEXT = ["message", "throwable", "text", "id", "timestamp", "received"];

export class Suggestions {
  /** @type {Map<string, Promise<any>>} */
  #answers = new Map();
  #customNames;
  #search;
  #signal;

  /**
   * @param {Search} search whose target and range the values come from
   * @param {AbortSignal} signal
   * @param {() => string[]} customNames
   */
  constructor(search, signal, customNames) {
    this.#search = search;
    this.#signal = signal;
    this.#customNames = customNames;
  }

  /** @returns {Promise<Suggestion[]>} */
  async after(text) {
    const value = VALUE.exec(text);
    if (value) {
      const from = text.length - value[1].length;
      return endsInPhrase(text.slice(0, from))
        ? []
        : this.#values(value[2], value[3] ?? value[4], from);
    }
    const name = NAME.exec(text);
    return name && !endsInPhrase(text) ? this.#names(name[1], text.length - name[1].length) : [];
  }

  async #names(typed, from) {
    const notes = new Map(this.#customNames().map((name) => [name, "A field of these events"]));
    notes.delete("stream");
    for (const { name, description } of await this.#fields("search/fields", {})) {
      notes.set(name, description);
    }
    return [...notes]
      .filter(([name]) => name.toLowerCase().startsWith(typed.toLowerCase()))
      .slice(0, MOST)
      .map(([name, note]) => ({ label: name, note, from, text: `${escapeName(name)}:` }));
  }

  async #values(field, typed, from) {
    if (FREE_TEXT.includes(field)) {
      return [];
    }
    const params = { ...this.#search, q: "", field, limit: VALUES_FETCHED };
    const [answer] = await this.#fields("search/top", params);
    return (answer?.values ?? [])
      .filter(({ value }) => value.toLowerCase().includes(typed.toLowerCase()))
      .slice(0, MOST)
      .map(({ value, count, query }) => ({
        label: value,
        note: compact(count),
        from,
        text: `${query} `,
      }));
  }

  /** A failure only means no suggestions: the search itself will tell what is wrong. */
  #fields(path, params) {
    const key = params.field ?? "";
    const answer =
      this.#answers.get(key) ??
      get(path, params, this.#signal).then(
        (answer) => answer.fields,
        () => [],
      );
    this.#answers.set(key, answer);
    return answer;
  }
}

function endsInPhrase(text) {
  return text.replace(/\\./g, "").split('"').length % 2 === 0;
}
