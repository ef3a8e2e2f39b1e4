import "#browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { caller, mayOpen } from "#ui/lib/session.js";

test("a page is offered to those whose grants give it something to show", () => {
  for (const [grants, pages] of [
    [["admin"], ["search", "cluster", "levels", "storage"]],
    [["read:shop"], ["search", "levels", "storage"]],
    [["operate:*"], ["cluster", "levels", "storage"]],
    [["run:shop"], ["levels"]],
    [["write:*"], []],
  ]) {
    caller.grants = grants;
    assert.deepEqual(["search", "cluster", "levels", "storage"].filter(mayOpen), pages);
  }
});
