import assert from "node:assert/strict";
import { test } from "node:test";
import { requests, serve } from "#browser";
import { caller } from "#ui/lib/session.js";
import { applicationsOf, rulesFor } from "#ui/search/rule-text.js";

const VALUES = { name: "Errors", minutes: 5, threshold: 2 };

function rules(search, scopes = [""], values = VALUES) {
  return rulesFor({ q: "", target: "", level: "", ...search }, scopes, values);
}

/** The values of a key in all the rules. */
function valuesOf(key, text) {
  return [...text.matchAll(new RegExp(`^${key}: (.*)$`, "gm"))].map((line) => JSON.parse(line[1]));
}

test("a rule has the search's query, level and scope", () => {
  assert.equal(
    rules({ q: "disk OR quota", level: "WARN" }, ["shop/cart"]),
    `applications:
- name: "shop/cart"
  alertRules:
  - name: "Errors"
    query: "(disk OR quota) AND level:\\"WARN+\\""
    window: 5m
    resultThreshold: 2
    alertProfiles: [oncall]
  emailProfiles:
  - {name: oncall, addresses: [oncall@example.com]}
`,
  );
});

test("everything and a whole namespace are named with a star", () => {
  const text = rules({}, ["", "shop"]);
  assert.deepEqual(valuesOf("- name", text), ["*", "shop/*"]);
  assert.deepEqual(valuesOf("    query", text), ["*", "*"]);
});

test("a name that the file would misread moves into the query", () => {
  const text = rules({}, ["shop/*", "shop/ cart"]);
  assert.deepEqual(valuesOf("- name", text), ["shop/*", "shop/*"]);
  assert.deepEqual(valuesOf("    query", text), ['application:"\\*"', 'application:" cart"']);
});

test("a YARN id becomes a clause", () => {
  for (const [target, query] of [
    ["job_17_0004", "yarn_application:application_17_0004"],
    ["appattempt_17_0004_000001", "yarn_application:application_17_0004"],
    ["container_e03_17_0004_01_000002", "container:container_e03_17_0004_01_000002"],
  ]) {
    assert.deepEqual(valuesOf("    query", rules({ target })), [query]);
  }
});

test("a query with its own range of time gets no window", () => {
  assert.doesNotMatch(rules({ q: "a timestamp:[NOW-1HOUR TO NOW]" }), /window/);
  assert.match(rules({ q: '"bad timestamp: 0"' }), /window/);
});

test("no text can break out of its line", () => {
  const name = 'a"\n- name: b\u2028\u0085\ufeff';
  const text = rules({}, [""], { ...VALUES, name });
  assert.match(text, /^[\n -~]*$/);
  assert.deepEqual(valuesOf("  - name", text), [name]);
});

test("a scope is narrowed to what the caller may read", async () => {
  caller.grants = ["read:shop/cart", "read:shop/cart/billing", "read:shopping", "write:ops"];
  assert.deepEqual(await applicationsOf(""), ["shop/cart", "shopping"]);
  assert.deepEqual(await applicationsOf("shop"), ["shop/cart"]);
  assert.deepEqual(await applicationsOf("shopping/till"), ["shopping/till"]);
  assert.deepEqual(await applicationsOf("ops"), []);
  assert.deepEqual(requests, []);
});

test("a job's scopes are the applications that it logged to, or else all", async () => {
  caller.grants = ["admin"];
  const logged = (...streams) =>
    serve(() => ({ fields: [{ values: streams.map((value) => ({ value })) }] }));
  logged("ada/spark/driver", "ada/spark/executor", "default/yarn/stderr");
  assert.deepEqual(await applicationsOf("job_17_0004"), ["ada/spark", "default/yarn"]);
  logged();
  assert.deepEqual(await applicationsOf("job_17_0004"), [""]);
});
