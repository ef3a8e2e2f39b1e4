// The few globals of a browser that the UI's logic uses. A test imports this before the UI.

import { beforeEach } from "node:test";

const stored = new Map();
let answer = () => ({ methods: ["password"], caller: { grants: ["admin"] } });

/** The URLs that this test has fetched. */
export const requests = [];
/** The types of the events that this test has dispatched to the window. */
export const dispatched = [];

function define(name, value) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

/** Shows the page at this path. */
export function visit(path) {
  define("location", new URL(path, "http://master.example/logloom/"));
}

/** Plays the master: `respond` gets a URL, and returns a Response or a value to send as JSON. */
export function serve(respond) {
  answer = respond;
}

export function jsonLines(values) {
  return new Response(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
}

/** A response that the test writes piece by piece. */
export function openResponse() {
  let stream;
  const start = (controller) => {
    stream = controller;
  };
  return {
    response: new Response(new ReadableStream({ start })),
    write: (piece) => stream.enqueue(Buffer.from(piece)),
    end: () => stream.close(),
  };
}

function reset() {
  process.env.TZ = "UTC";
  stored.clear();
  stored.set("logloom.v1.browser", "browser-1");
  requests.length = 0;
  dispatched.length = 0;
  visit("search");
}

define("localStorage", {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, value) => stored.set(key, value),
});
define("dispatchEvent", (event) => dispatched.push(event.type));
define("fetch", async (href) => {
  const url = new URL(href, location);
  requests.push(url);
  const result = answer(url);
  return result instanceof Response ? result : new Response(JSON.stringify(result));
});
reset();
beforeEach(reset);
