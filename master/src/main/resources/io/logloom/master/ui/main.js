// Shows the page that the URL names, and follows links without loading the document again.

import { h, replace } from "./lib/dom.js";
import { applyTheme } from "./lib/preferences.js";
import { caller, mayOpen, methods } from "./lib/session.js";
import { currentPage, go } from "./lib/url.js";
import { Navigation } from "./navigation.js";
import { alertsPage } from "./pages/alerts.js";
import { applicationsPage } from "./pages/applications.js";
import { clusterPage } from "./pages/cluster.js";
import { dashboardPage } from "./pages/dashboard.js";
import { levelsPage } from "./pages/levels.js";
import { signInPage } from "./pages/sign-in.js";
import { storagePage } from "./pages/storage.js";
import { whyPage } from "./pages/why.js";
import { searchPage } from "./search/page.js";
import { empty, page } from "./widgets/panels.js";

/** @import { View } from "./lib/types.js" */

/**
 * By path, as WebUi.java serves them. The signal ends a page's requests when it is left.
 * @type {Record<string, [title: string, open: (params: URLSearchParams, signal: AbortSignal) => View]>}
 */
const PAGES = {
  "": ["Search", searchPage],
  applications: ["Applications", applicationsPage],
  dashboard: ["Dashboard", dashboardPage],
  why: ["Why did it fail?", whyPage],
  alerts: ["Alerts", alertsPage],
  cluster: ["Cluster", clusterPage],
  levels: ["Log levels", levelsPage],
  storage: ["Storage", storagePage],
};

const main = h("main", { tabindex: -1 });
const signedIn = new AbortController();
/** @type {Navigation} */
let navigation;
/** @type {{path: string, view: View, left: AbortController} | undefined} */
let shown;

function open() {
  const path = currentPage();
  const [title, allowedPage] = PAGES[path];
  const openPage = mayOpen(path) ? allowedPage : () => closedPage(title);
  const focused = document.activeElement;
  leave();
  document.title = `${title} · Logloom`;
  const left = new AbortController();
  shown = { path, left, view: openPage(new URLSearchParams(location.search), left.signal) };
  replace(main, shown.view.element);
  navigation.show(path);
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? main).focus();
  }
}

function leave() {
  shown?.left.abort();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
}

function closedPage(title) {
  const rights = h("p", `You have ${caller.grants.join(", ") || "none"}. An admin can add a role.`);
  return { element: page(title, null, empty("Your rights do not cover this page", rights)) };
}

/** @param {string} [reason] */
function askToSignIn(reason) {
  signedIn.abort();
  leave();
  document.title = "Sign in · Logloom";
  replace(main, signInPage(reason));
  replace(document.body, main);
  main.querySelector("input")?.focus();
}

function showUrl() {
  if (shown?.path === currentPage() && shown.view.update) {
    shown.view.update(new URLSearchParams(location.search));
  } else {
    open();
  }
}

function followLink(event) {
  const anchor = event.target.closest("a[href]:not([download])");
  if (anchor && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    go(anchor.href);
  }
}

applyTheme();
if (caller) {
  const { signal } = signedIn;
  navigation = new Navigation({ redraw: open, skip: () => main.focus() }, signal);
  document.body.append(navigation.element, main);
  document.addEventListener("click", followLink, { signal });
  addEventListener("popstate", showUrl, { signal });
  if (methods.length > 0) {
    addEventListener("signedout", () => askToSignIn("Your session has ended."), { signal });
  }
  open();
} else {
  askToSignIn();
}
