import "#browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { linkOfPasted, zipLink } from "#ui/jobs/links.js";

const CONTAINER = "container_e07_1798675200000_0042_01_000002";

test("a pasted id leads to its job or its container", () => {
  for (const id of ["application_17_0042", "job_17_0042", "appattempt_17_0042_000001"]) {
    assert.equal(linkOfPasted(id), `./job?id=${id}`);
  }
  assert.equal(linkOfPasted(CONTAINER), `./container?id=${CONTAINER}`);
});

test("a pasted link of a history server or a NodeManager leads to its container", () => {
  for (const url of [
    `http://history:19888/jobhistory/logs/node7:45454/${CONTAINER}/attempt_17_0042_m_000000_0/ann`,
    `https://node7:8044/node/containerlogs/${CONTAINER}/ann/stderr?start=-4096`,
  ]) {
    assert.equal(linkOfPasted(url), `./container?id=${CONTAINER}`);
  }
});

test("a name that only has an id in it stays a name", () => {
  for (const name of ["", "job_2027", "retry of application_17_0042", `copy/${CONTAINER}`]) {
    assert.equal(linkOfPasted(name), null);
  }
});

test("a name stays within its part of a link", () => {
  assert.equal(zipLink("../a?b", "c&d=#"), "./v3/jobs/..%2Fa%3Fb/export?file=c%26d%3D%23");
});
