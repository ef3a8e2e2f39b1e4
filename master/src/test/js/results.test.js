import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLines, openResponse, requests, serve } from "#browser";
import { Results } from "#ui/search/results.js";

const events = (...ids) => ids.map((id) => ({ id }));
const idsOf = (results) => results.events.map(({ id }) => id);

function search() {
  return new Results({ q: "boom" }, new AbortController().signal, () => {});
}

test("each page begins after the last event, until one is short", async () => {
  const results = search();
  serve((url) => jsonLines(url.searchParams.has("after") ? events("c") : events("a", "b")));
  for (let page = 0; page < 3; page++) {
    await results.loadMore(2);
  }
  assert.deepEqual(idsOf(results), ["a", "b", "c"]);
  assert.deepEqual(
    requests.map((url) => url.searchParams.get("after")),
    [null, "b"],
  );
  assert.ok(results.complete);
});

test("a failed page keeps what was read, and stops the loading", async () => {
  const results = search();
  serve(() => jsonLines([...events("a"), { notice: "A file is missing" }]));
  await results.loadMore(1);
  serve(() => new Response('{"message":"Busy"}', { status: 503 }));
  await results.loadMore(1);
  await results.loadMore(1);
  assert.deepEqual(
    [idsOf(results), [...results.notices], results.error.message],
    [["a"], ["A file is missing"], "Busy"],
  );
  assert.equal(requests.length, 2);
  assert.ok(!results.complete && !results.loading);
});

test("a live tail shows each event once, newest first, and holds them in a pause", async (t) => {
  const tail = openResponse();
  const leave = new AbortController();
  let changed;
  const results = new Results({ q: "boom" }, leave.signal, () => changed?.());
  const until = async (condition) => {
    while (!condition()) {
      await new Promise((resume) => {
        changed = resume;
      });
    }
  };
  t.after(() => leave.abort());
  serve((url) => (url.searchParams.has("follow") ? tail.response : jsonLines(events("b", "a"))));

  results.follow();
  tail.write('{"id":"b"}\n{"id":"c"}\n');
  await until(() => results.events.length >= 3);
  assert.deepEqual(idsOf(results), ["c", "b", "a"]);

  results.togglePause();
  tail.write('{"id":"d"}\n{"id":"e"}\n');
  await until(() => results.waiting === 2);
  assert.deepEqual(idsOf(results), ["c", "b", "a"]);
  results.togglePause();
  assert.deepEqual(idsOf(results), ["e", "d", "c", "b", "a"]);
});
