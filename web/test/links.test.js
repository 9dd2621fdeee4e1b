// Links that cannot be opened.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Visit } from "./site.js";

/** @type {[string, RegExp][]} */
const MALFORMED = [
  ["#mode=steward&seed=seven", /its seed is not a whole number/],
  ["#mode=steward&difficulty=easy", /its difficulty is unknown/],
  ["#mode=steward&level=atlantis", /its level is unknown/],
  ["#mode=steward&text=eNorSa0oAQ", /its level is cut short/],
  ["#mode=chess", /its mode is not/],
  ["#%E0%A4%A", /it names no mode/],
  ["#mode=lab&rle=%FF", /its rle is garbled/],
  ["#mode=lab&rle=b2o$2o", /its pattern is cut short/],
  [`#mode=lab&rle=${encodeURIComponent("x = 1, y = 1, rule = B9/S23\no!")}`, /its pattern is unreadable/],
];

test("a malformed link gets a message and the start screen", async (t) => {
  const visit = await Visit.begin(t);
  for (const [fragment, message] of MALFORMED) {
    await visit.open(fragment);
    await visit.find(message);
    await visit.find("Play", true);
    assert.equal(visit.page.url(), visit.site);
  }
});
