// One container's files, each read from top to bottom. YARN's own links lead here.

import { readAll } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { compact, number } from "../lib/numbers.js";
import { printable } from "../lib/printable.js";
import { changed, link } from "../lib/url.js";
import { downloadButton } from "../widgets/controls.js";
import { eventLine } from "../widgets/event-line.js";
import { empty, facts, failure, fill, page, stateBadge, watching } from "../widgets/panels.js";
import { containerOf, searchLink } from "./links.js";
import { isArriving, loadJob, missingLogs, rankedFiles, shortId } from "./model.js";
import { jobCrumb, jobsCrumb, logsNotice, masterBadge } from "./parts.js";

const MOST_EVENTS = 1000;
const UNREADABLE = "No line in what could be read";

export function containerPage(params, signal) {
  const id = containerOf(params.get("id") ?? "");
  if (!id) {
    const message = `“${params.get("id") ?? ""}” is not a container's id.`;
    return { element: page([jobsCrumb(), "Container"], null, failure({ message })) };
  }
  const asked = params.get("file");
  const title = h("span", id);
  const tools = h("div.tools");
  document.title = printable(`${id} · Logloom`);

  const load = async () => {
    const details = await loadJob(id, { container: id }, signal);
    const container = details.containers.find((each) => each.id === id);
    const files = container?.files ?? [];
    const file = asked || rankedFiles(files)[0]?.name;
    const events = files.find(({ name }) => name === file)?.events;
    const isAwaited = details.job && isArriving(details.job) && !events;
    return { ...details, container, files, file, events, isAwaited };
  };
  const render = (details) => {
    const { job, container, files, file, events } = details;
    const selection = { target: id, file };
    replace(title, job ? [jobCrumb(job), `Container ${shortId(id)}`] : id);
    replace(tools, (container || !job) && actions(selection, job));
    // Imported logs may be of a job that the catalog never saw.
    const content =
      events || !job
        ? lines(selection, events, params.get("from") === "start", signal)
        : nothingStored(details);
    return [
      events > 0 && logsNotice(details),
      job &&
        facts({
          Container: [h("span.mono", id), " ", container?.isMaster && masterBadge()],
          Host: container?.host,
          User: job.user,
          Job: stateBadge(job.state),
        }),
      h("section.card.container-log", files.length > 0 && fileTabs(files, file), content),
    ];
  };
  // It stops once there is something to read, so that the text never moves under the reader.
  const { element } = watching(signal, load, render, (answer) => answer.isAwaited);
  const whole = page([jobsCrumb(), title], tools, element);
  whole.classList.add("full-height");
  return { element: whole };
}

function actions(selection, job) {
  const search = (label, more) =>
    h("a.button", { href: searchLink(selection.target, more) }, label);
  return [
    search("Search its logs"),
    job?.state === "RUNNING" && search("Follow", { live: true }),
    downloadButton("Download", link("v3/logs", { ...selection, format: "text", download: true })),
  ];
}

function fileTabs(files, chosen) {
  const tab = ({ name, events, errors }) =>
    h(
      "a",
      { href: changed({ file: name, from: null }), "aria-current": name === chosen && "page" },
      name,
      h("span.count", { "data-tone": errors ? "bad" : "none" }, compact(events)),
    );
  return h("nav.tabs", { "aria-label": "Files" }, rankedFiles(files).map(tab));
}

function nothingStored(details) {
  const reason = h("p", missingLogs(details));
  if (details.notices.length) {
    return empty(UNREADABLE, reason);
  }
  if (details.isAwaited) {
    return empty("Waiting for these logs", reason, h("p", "They appear here when they arrive."));
  }
  return details.container
    ? empty(`No line of ${details.file} is stored`, reason, h("p", "The other files are above."))
    : empty("Nothing of this container is stored", reason);
}

/** @param {number | undefined} total how many events the file has, if that is known */
function lines(selection, total, fromStart, signal) {
  const element = h("div.file");
  const name = selection.file ?? "Events";
  const text = h("div.file-lines", { tabindex: 0, role: "region", "aria-label": name });
  const part = { [fromStart ? "limit" : "tail"]: MOST_EVENTS };
  const load = () => readAll("logs", { ...selection, ...part }, signal);
  const render = ({ events, notices }) => {
    if (!events.length) {
      const reason = h("p", "These logs may have expired, or be those of another user.");
      return empty(notices.length ? UNREADABLE : "No line is stored that you may read", reason);
    }
    text.append(...events.map((event) => eventLine(event)));
    const isCut = events.length === MOST_EVENTS && total !== MOST_EVENTS;
    return [isCut && cutNote(total, fromStart), text];
  };
  fill(element, signal, load, render).then(() => {
    text.scrollTo(0, fromStart ? 0 : text.scrollHeight);
    // The arrow keys then scroll the file, unless the reader is already elsewhere.
    if (document.activeElement?.matches("body, main")) {
      text.focus();
    }
  });
  return element;
}

function cutNote(total, fromStart) {
  const [shown, other] = fromStart ? ["first", "last"] : ["last", "first"];
  const share = number(MOST_EVENTS) + (total ? ` of ${number(total)}` : "");
  return h(
    "p.cut",
    `These are the ${shown} ${share} events. A download has all. `,
    h("a", { href: changed({ from: !fromStart && "start" }) }, `Show the ${other}`),
  );
}
