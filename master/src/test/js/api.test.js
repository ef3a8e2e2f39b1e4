import assert from "node:assert/strict";
import { test } from "node:test";
import { dispatched, jsonLines, openResponse, serve } from "#browser";
import { get, readAll, stream } from "#ui/lib/api.js";

test("lines are sorted into events, hints and notices", async () => {
  serve(() => jsonLines([{ hint: "h" }, { id: "1" }, { notice: "n" }]));
  assert.deepEqual(await readAll("search"), {
    events: [{ id: "1" }],
    hints: [{ hint: "h" }],
    notices: ["n"],
  });
});

test("a streamed line may be cut at any byte", async () => {
  const master = openResponse();
  serve(() => master.response);
  for (const byte of Buffer.from('{"id":"é"}\n{"id":"€"}\n')) {
    master.write([byte]);
  }
  master.end();
  const ids = [];
  for await (const { events } of await stream("search", {})) {
    ids.push(...events.map(({ id }) => id));
  }
  assert.deepEqual(ids, ["é", "€"]);
});

test("a refusal keeps the master's words, code and position", async () => {
  const failure = { message: "No such field", code: "BAD_QUERY", position: 4 };
  serve(() => new Response(JSON.stringify(failure), { status: 400 }));
  await assert.rejects(get("search"), failure);
  assert.deepEqual(dispatched, []);
});

test("a proxy's error page and a broken answer get plain words", async () => {
  serve(() => new Response("<html>", { status: 502, statusText: "Bad Gateway" }));
  await assert.rejects(get("status"), { message: "The server answered 502 Bad Gateway." });
  serve(() => new Response('{"status":'));
  await assert.rejects(get("status"), /its answer broke off/);
});

test("the page learns that the session has ended", async () => {
  serve(() => new Response("{}", { status: 401 }));
  await assert.rejects(get("status"));
  assert.deepEqual(dispatched, ["signedout"]);
});
