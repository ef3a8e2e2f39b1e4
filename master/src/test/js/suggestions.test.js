import assert from "node:assert/strict";
import { test } from "node:test";
import { requests, serve } from "#browser";
import { Suggestions } from "#ui/search/suggestions.js";

const NAMES = ["host", "level", "logger"].map((name) => ({ name, description: `The ${name}` }));
const HOSTS = [
  { value: "Node1", count: 1500, query: "host:Node1" },
  { value: "edge node", count: 2, query: 'host:"edge node"' },
];

function suggestions(customNames = []) {
  serve((url) => ({ fields: url.pathname.endsWith("/top") ? [{ values: HOSTS }] : NAMES }));
  return new Suggestions({ q: "old", target: "shop", since: "1h" }, undefined, () => customNames);
}

const texts = (found) => found.map(({ from, text }) => [from, text]);

test("the word at the caret is completed to a field's name", async () => {
  const found = await suggestions(["load-id", "user"]).after("error -LO");
  assert.deepEqual(texts(found), [
    [7, "load\\-id:"],
    [7, "logger:"],
  ]);
});

test("a value is matched anywhere, and replaces its whole clause", async () => {
  const box = suggestions();
  assert.deepEqual(await box.after("(host:node1"), [
    { label: "Node1", note: "1.5K", from: 1, text: "host:Node1 " },
  ]);
  assert.deepEqual(texts(await box.after('a -host:"ge no')), [[3, 'host:"edge node" ']]);
});

test("a field's values are fetched once, for the target and range but not the query", async () => {
  const box = suggestions();
  await box.after("host:");
  await box.after("host:n");
  assert.deepEqual(
    requests.map((url) => url.search),
    ["?target=shop&since=1h&field=host&limit=100"],
  );
});

test("nothing is suggested in a phrase or for free text", async () => {
  const box = suggestions();
  assert.deepEqual(await box.after('"no \\" such ho'), []);
  assert.deepEqual(await box.after("message:no"), []);
  assert.deepEqual(requests, []);
});

test("what looks like a clause in a phrase gets no values", async () => {
  assert.deepEqual(await suggestions().after('"cannot reach host:no'), []);
});

test("at most a dozen are offered", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `f${index}`);
  assert.equal((await suggestions(names).after("f")).length, 12);
});

test("a failed request means no suggestions", async () => {
  const box = suggestions();
  serve(() => new Response("", { status: 503 }));
  assert.deepEqual(await box.after("host:"), []);
});
