import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "#browser";
import {
  durationChange,
  durationOf,
  isArriving,
  listedContainers,
  loadJob,
  missingLogs,
  rankedFiles,
  totalsBy,
} from "#ui/jobs/model.js";

const file = (name, events, errors = 0) => ({ name, events, errors });
const CONTAINERS = [
  { id: "c4", host: "node2", isMaster: false, events: 5, errors: 0, files: [file("gc.log", 5)] },
  { id: "c3", host: "Node1", isMaster: false, events: 9, errors: 2, files: [file("stderr", 9, 2)] },
  { id: "c2", host: "node2", isMaster: false, events: 70, errors: 0, files: [file("stderr", 70)] },
  { id: "c1", isMaster: true, events: 1, errors: 0, files: [file("stdout", 1)] },
];

test("an unknown job is an answer, and any other failure is not", async () => {
  const refuse = (status, code) =>
    serve(() => new Response(JSON.stringify({ code, message: "Why not" }), { status }));
  refuse(404, "NOT_FOUND");
  assert.deepEqual(await loadJob("nightly"), { containers: [], unknown: "Why not" });
  refuse(503, "UNAVAILABLE");
  await assert.rejects(loadJob("nightly"), /Why not/);
});

test("only a running job's duration grows", (t) => {
  const started = "2027-01-31T08:00:00Z";
  t.mock.method(Date, "now", () => Date.parse("2027-01-31T09:30:00Z"));
  assert.equal(durationOf({ state: "RUNNING", started }), "1h 30m");
  assert.equal(durationOf({ state: "FAILED", started, finished: "2027-01-31T08:00:42Z" }), "42s");
  assert.equal(durationOf({ state: "UNKNOWN", started }), null);
});

test("logs arrive until the job has ended and is harvested", () => {
  assert.equal(isArriving({ state: "RUNNING", logs: "off" }), true);
  assert.equal(isArriving({ state: "FAILED", logs: "awaited" }), true);
  assert.equal(isArriving({ state: "FAILED", logs: "failed" }), false);
});

test("a reader is told why logs may be missing", () => {
  const reason = (state, logs, events, harvestProblem) =>
    missingLogs({ job: { state, logs, events }, harvestProblem });
  assert.match(reason("RUNNING", "awaited", 0), /is running/);
  assert.match(reason("FAILED", "awaited", 7), /not harvested yet/);
  assert.match(reason("FAILED", "failed", 7), /^Not all .* harvested\.$/);
  assert.match(reason("FAILED", "awaited", 0, "Permission denied"), /Permission denied$/);
  assert.match(reason("FAILED", "off", 0), /no agent/);
  assert.equal(reason("FAILED", "off", 7), null);
  assert.equal(reason("FAILED", "done", 0), null);
});

test("containers are listed with masters and errors first, and filtered by every word", () => {
  const ids = (filter) => listedContainers(CONTAINERS, filter).map(({ id }) => id);
  assert.deepEqual(ids(""), ["c1", "c3", "c2", "c4"]);
  assert.deepEqual(ids(" node1"), ["c3"]);
  assert.deepEqual(ids("NODE2 stderr"), ["c2"]);
  assert.deepEqual(ids("undefined"), []);
});

test("hosts are added up, with errors first", () => {
  assert.deepEqual(
    totalsBy(CONTAINERS, ({ host }) => host),
    [
      { name: "Node1", containers: 1, events: 9, errors: 2 },
      { name: "node2", containers: 2, events: 75, errors: 0 },
    ],
  );
});

test("the first file is the one with errors, or else the longest that the job wrote", () => {
  const first = (...files) => rankedFiles(files)[0].name;
  const script = file("launch_container.sh", 90);
  assert.equal(first(script, file("stdout", 2), file("syslog", 30)), "syslog");
  assert.equal(first(script, file("stderr", 2, 1), file("syslog", 30)), "stderr");
  assert.equal(first(script, file("prelaunch.err", 1, 1)), "prelaunch.err");
});

test("a change of duration is put in words", () => {
  const change = (duration, other, state = "FAILED") =>
    durationChange({ state, duration }, { duration: other });
  assert.equal(
    change(200_000, 80_000),
    "It took 3m 20s, which is 2m 00s longer than the other run.",
  );
  assert.equal(
    change(5000, 80_000, "RUNNING"),
    "It has run for 5s, which is 1m 15s less than the other run.",
  );
  assert.equal(change(5100, 4900), "It took 5s, as long as the other run.");
  assert.equal(change(5100, undefined), "The durations cannot be compared.");
});
