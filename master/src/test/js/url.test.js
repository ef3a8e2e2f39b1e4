import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "#browser";
import { changed, currentPage, link } from "#ui/lib/url.js";

test("a link is relative, and leaves out empty parameters but not zero", () => {
  assert.equal(link("alerts"), "./alerts");
  assert.equal(
    link("search", { q: "", a: null, b: undefined, live: false, limit: 0 }),
    "./search?limit=0",
  );
});

test("any text survives as a parameter", () => {
  const q = 'a+b & c=d #e 100% "é"';
  assert.equal(new URL(link("search", { q }), location).searchParams.get("q"), q);
});

test("a change replaces or removes its parameters, and keeps the others", () => {
  visit("search?q=old&since=1h&column=host&event=7");
  assert.equal(
    changed({ q: "new", event: null, column: ["run", "file"] }),
    "./search?since=1h&q=new&column=run&column=file",
  );
});

test("the page is the last part of the path, also behind a proxy's prefix", () => {
  visit("/gateway/logloom/storage?x=a/b");
  assert.equal(currentPage(), "storage");
  visit("/gateway/logloom/");
  assert.equal(currentPage(), "");
});
