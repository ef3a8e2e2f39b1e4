import assert from "node:assert/strict";
import { test } from "node:test";
import { printable, spelled, spelledQuery, unspelled } from "#ui/lib/printable.js";

test("characters that hide or reorder text are spelled out, and colour codes dropped", () => {
  assert.equal(printable("a\u202eb\0c\u2028d\u0085"), "a\\u202eb\\u0000c\\u2028d\\u0085");
  assert.equal(printable("\x1b[1;31mred\x1b[0m \x1b[2J"), "red \\u001b[2J");
});

test("ordinary text and white space stay", () => {
  const text = "größe\t日本語 שלום 👩‍🔧\r\n\\n";
  assert.equal(printable(text), text);
});

test("in a query, an escape takes the place of the character's own backslash", () => {
  assert.equal(spelledQuery("a\\\u202eb"), "a\\u202eb");
  assert.equal(spelledQuery("a\\\\\u202eb\\:"), "a\\\\\\u202eb\\:");
});

test("only what was spelled out is turned back", () => {
  assert.equal(unspelled(spelled("a\u202e\x07")), "a\u202e\x07");
  assert.equal(unspelled("\\u0041\\u000a"), "\\u0041\\u000a");
});
