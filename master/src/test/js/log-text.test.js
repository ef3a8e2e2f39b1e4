import assert from "node:assert/strict";
import { test } from "node:test";
import { runsOf } from "#ui/widgets/log-text.js";

test("a trace is divided into its titles and its runs of frames", () => {
  const parts = [
    "a.Outer: no\nat all\n",
    "\tat a.B.c()\n\tat a.B.d()\n",
    "Caused by: a.Inner\n",
    "\t... 2 more",
  ];
  const text = parts.join("");
  assert.deepEqual(
    runsOf(text).map(({ frames, starts, end }) => [
      frames,
      starts.length,
      text.slice(starts[0], end),
    ]),
    [
      [false, 2, parts[0]],
      [true, 2, parts[1]],
      [false, 1, parts[2]],
      [true, 1, parts[3]],
    ],
  );
  assert.deepEqual(runsOf(""), []);
});
