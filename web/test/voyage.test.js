// The Voyage, and levels that come by link.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { MIDDLE, Visit } from "./site.js";

const LEVEL = `
title = "<b>Dry</b> & dusty"
[land]
source = "island"
seed = 7
[hand]
tsunami = 1
[rules]
steward.time_limit = "0:03"
[[settlement]]
x = 96
y = 60
[[place]]
do = "drought"
x = 96
y = 54
[[goal]]
kind = "calm"
`;

test("a newcomer sets out on the Voyage, and is still on the first island after a reload", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open();
  await visit.click("Begin the Voyage", "Begin");
  await visit.find(/Grow four towns/);
  await visit.click("Pause");
  await visit.reload();
  await visit.find(/Grow four towns/);
});

test("a puzzle that another program packed into a link opens, and can be solved", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open(`#mode=steward&text=${deflateSync(LEVEL).toString("base64url")}`);
  await visit.find(/<b>Dry<\/b> & dusty/);
  await visit.click("Tsunami");
  await visit.clickAt(MIDDLE);
  await visit.click("Run");
  await visit.find(/^Solved/);
  assert.equal(visit.page.url(), visit.site);
});
