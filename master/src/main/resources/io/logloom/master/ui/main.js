// Shows the page that the URL names, and follows links without loading the document again.

import { containerPage } from "./jobs/container-page.js";
import { diffPage } from "./jobs/diff-page.js";
import { jobPage } from "./jobs/job-page.js";
import { jobsPage } from "./jobs/list-page.js";
import { get } from "./lib/api.js";
import { h, replace } from "./lib/dom.js";
import { applyTheme } from "./lib/preferences.js";
import { caller, mayOpen, methods } from "./lib/session.js";
import { SECOND } from "./lib/time.js";
import { currentPage, go, link } from "./lib/url.js";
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
  jobs: ["Jobs", jobsPage],
  job: ["Job", jobPage],
  container: ["Container", containerPage],
  diff: ["What changed?", diffPage],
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

/** What takes time is counting a job's events, so a slow answer is taken for a yes. */
function hasJobs() {
  const patience = AbortSignal.timeout(SECOND);
  return get("jobs", { limit: 1 }, patience).then(
    ({ jobs }) => jobs.length > 0,
    () => patience.aborted,
  );
}

/** The master's bare address leads to the jobs if there are any, and else to the search. */
async function enter() {
  const isBare = !currentPage() && !location.search;
  const toJobs = isBare && mayOpen("jobs") && (await hasJobs());
  // Meanwhile the reader may have chosen a page, or been asked to sign in.
  if (!shown && !signedIn.signal.aborted) {
    go(toJobs ? link("jobs") : location.href, { replace: true });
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
  const anchor = event.target.closest("a[href]:not([download], [target])");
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
  enter();
} else {
  askToSignIn();
}
