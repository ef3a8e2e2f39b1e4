// The log levels of a running program or service.

import { get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { LEVELS } from "../lib/fields.js";
import { holds } from "../lib/session.js";
import { changed, go } from "../lib/url.js";
import { button, form, input, labelled, select, submit } from "../widgets/controls.js";
import { attempt } from "../widgets/dialogs.js";
import { card, empty, levelLabel, loading, page, watching } from "../widgets/panels.js";
import { table, when } from "../widgets/table.js";

const SERVICES = ["log.saver", "master", "collector", "harvester"];
/** @type {[string, string][]} */
const LENGTHS = [
  ["10m", "10 minutes"],
  ["1h", "1 hour"],
  ["1d", "1 day"],
  ["", "Until reset"],
];

export function levelsPage(params, signal) {
  const target = params.get("target") || services()[0];
  return target ? targetPage(target, signal) : choicePage(signal);
}

function services() {
  return holds("read:*", "read:system", "operate:*", "operate:system") ? SERVICES : [];
}

/** For someone who has no business with the services. */
function choicePage(signal) {
  const choice = ({ runs }) =>
    runs.length
      ? table(
          [...new Set(runs.map((run) => run.stream))],
          ["Program", (target) => h("a", { href: changed({ target }) }, target)],
        )
      : empty("None of your programs is running");
  const programs = loading(signal, () => get("runs", { ended: 0 }, signal), choice);
  return { element: page("Log levels", null, card("Choose a running program", programs)) };
}

function targetPage(target, signal) {
  const change = (path, what, outcome) =>
    attempt(async () => {
      await send("POST", path, { target, ...what });
      await levels.refresh();
      return outcome;
    });
  const reset = ({ logger }) => change("levels/reset", { logger }, `${logger} is reset`);
  const set = ({ logger, level, length }) =>
    change(
      "levels",
      { level: `${logger.trim() || "ROOT"}=${level}`, for: length },
      "The level is set",
    );
  const levels = watching(
    signal,
    () => get("levels", { target }, signal),
    (answer) => levelTable(answer.levels, reset),
  );
  const thresholds = [...LEVELS.filter((level) => level !== "FATAL"), "OFF"];
  const editor = form(
    set,
    labelled("Service or running program", targetChoice(target, signal)),
    labelled("Logger", input("logger", { class: "mono long", placeholder: "ROOT" })),
    labelled("Level", select("level", thresholds, { value: "DEBUG" })),
    labelled("For", select("length", LENGTHS)),
    submit("Set level"),
  );
  const element = page(
    "Log levels",
    null,
    card("Change a level, without a restart", h("div.padded", editor)),
    card(`Levels of ${target}`, levels.element),
  );
  return { element };
}

function targetChoice(target, signal) {
  const onchange = (event) => go(changed({ target: event.target.value }));
  return loading(
    signal,
    () => get("runs", { ended: 0 }, signal),
    ({ runs }) => {
      const targets = new Set([...services(), ...runs.map((run) => run.stream), target]);
      return select("target", [...targets], { value: target, class: "roomy", onchange });
    },
  );
}

function levelTable(levels, reset) {
  return levels.length
    ? table(
        levels,
        ["Logger", (row) => h("span.mono", row.logger), "wide"],
        ["Level", (row) => levelLabel(row.level)],
        ["Run", (row) => row.run && h("span.mono", row.run), "optional"],
        ["Set", (row) => (row.origin === "set" ? "while running" : "at launch"), "optional"],
        ["Ends", (row) => when(row.until)],
        [
          "",
          (row) => row.origin === "set" && button("Reset", () => reset(row), "small"),
          "actions",
        ],
      )
    : empty("No level has been changed", h("p", "It logs as its own configuration says."));
}
