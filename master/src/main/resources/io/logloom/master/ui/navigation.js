// The bar on top of every page.

import { openHelp } from "./help.js";
import { get, send } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { shortcuts } from "./lib/keys.js";
import { toggleTheme, toggleZone, usesUtc } from "./lib/preferences.js";
import { repeat } from "./lib/repeat.js";
import { caller, mayOpen, methods } from "./lib/session.js";
import { SECOND } from "./lib/time.js";
import { link } from "./lib/url.js";
import { BLANK_SEARCH } from "./search/page.js";
import { button, iconButton } from "./widgets/controls.js";
import { attempt } from "./widgets/dialogs.js";

const HEALTH_PAUSE = 15 * SECOND;
const SECTIONS = {
  jobs: "Jobs",
  "": "Search",
  applications: "Applications",
  why: "Why",
  alerts: "Alerts",
  cluster: "Cluster",
  levels: "Levels",
  storage: "Storage",
};
/** The pages that have no tab of their own. */
const PARENTS = { job: "jobs", container: "jobs", diff: "jobs", dashboard: "applications" };

function signOut() {
  attempt(async () => {
    await send("POST", "session/end");
    location.reload();
  });
}

export class Navigation {
  #links = new Map(
    Object.entries(SECTIONS)
      .filter(([path]) => mayOpen(path))
      .map(([path, name]) => [
        path,
        h("a", { href: path ? link(path) : link("", BLANK_SEARCH) }, name),
      ]),
  );
  #health = h("a.health", { href: mayOpen("cluster") && link("cluster") });
  #zone;

  /**
   * @param {{redraw: () => void, skip: () => void}} on
   * @param {AbortSignal} signal ends with the session
   */
  constructor(on, signal) {
    const switchZone = () => {
      toggleZone();
      on.redraw();
    };
    this.#zone = button("", switchZone, "quiet");
    this.#zone.title = "Switch between local time and UTC";
    const logo = h("img", { src: import.meta.resolve("./logo.svg"), alt: "" });
    // It loads the document again, which chooses the first page.
    const home = { href: link(""), target: "_self", "aria-label": "Logloom" };
    this.element = h(
      "header.navigation",
      button("Skip to the page", on.skip, "skip"),
      h("a.brand", home, logo, h("span", "Logloom")),
      h("nav.tabs", { "aria-label": "Pages" }, [...this.#links.values()]),
      this.#health,
      this.#zone,
      iconButton("theme", "Switch between light and dark", toggleTheme),
      iconButton("help", "Help", openHelp),
      methods.length > 0 && [
        h("span.caller", { title: caller.grants.join("\n") }, caller.name),
        button("Sign out", signOut, "quiet"),
      ],
    );
    shortcuts({ "?": openHelp });
    repeat(HEALTH_PAUSE, signal, () => this.#checkHealth());
  }

  show(path) {
    const section = PARENTS[path] ?? path;
    for (const [each, anchor] of this.#links) {
      anchor.ariaCurrent = each === section ? "page" : null;
    }
    this.#zone.textContent = usesUtc() ? "UTC" : "Local time";
  }

  async #checkHealth() {
    const text = await get("system/services/log.saver/status").then(
      ({ status }) => (status === "OK" ? "Saving" : "Not saving"),
      () => "Master unreachable",
    );
    this.#health.textContent = text;
    this.#health.dataset.tone = text === "Saving" ? "good" : "bad";
  }
}
