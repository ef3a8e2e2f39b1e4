import assert from "node:assert/strict";
import { test } from "node:test";
import { clauseFor, fieldsOf, narrowed, negated } from "#ui/lib/fields.js";

test("a custom field gets a prefix if its name means something else in a query", () => {
  const fields = { user: "ada", Host: "b", message: "c", OR: "d", "fields.x": "e" };
  assert.deepEqual(
    Object.fromEntries(fieldsOf({ level: "WARN", host: "a", thread: null, fields })),
    {
      level: "WARN",
      host: "a",
      user: "ada",
      "fields.Host": "b",
      "fields.message": "c",
      "fields.OR": "d",
      "fields.fields.x": "e",
    },
  );
});

test("a value is quoted unless it is a plain word", () => {
  for (const [value, expected] of [
    ["node_7", "node_7"],
    ["", '""'],
    ["two words", '"two words"'],
    ["OR", '"OR"'],
    ['a"b\\', '"a\\"b\\\\"'],
    ["*", '"\\*"'],
  ]) {
    assert.equal(clauseFor("host", value), `host:${expected}`);
  }
});

test("a field's name is escaped", () => {
  assert.equal(clauseFor("http.größe", "1"), "http.größe:1");
  assert.equal(clauseFor("a b:c-d", "1"), "a\\ b\\:c\\-d:1");
});

test("NOT covers the whole clause", () => {
  assert.equal(negated('host:"a b"'), 'NOT host:"a b"');
  assert.equal(negated('host:"a" AND run:"b"'), 'NOT (host:"a" AND run:"b")');
});

test("a clause is added to a query, and replaces one that matches everything", () => {
  assert.deepEqual(
    ["", " * ", "a OR b "].map((query) => narrowed(query, "c")),
    ["c", "c", "a OR b c"],
  );
});
