// The Lab: links, files and a search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Visit } from "./site.js";
import { savedPattern } from "./work.js";

/** A replicator in HighLife. Under Life's own rule it would soon be a few blinkers. */
const REPLICATOR = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
const R_PENTOMINO = "#N R-pentomino\nx = 3, y = 3\nb2o$2o$bo!\n";
const RIPEN = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";

test("a dropped pattern runs, and jumps to its known end", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open("#mode=lab");
  await visit.drop("notes.txt", "Buy milk.");
  await visit.find(/^Cannot open notes.txt/);
  await visit.drop("r.rle", R_PENTOMINO);
  await visit.find("R-pentomino");

  await visit.click("Run");
  await visit.find("Step back", true);
  await visit.click("Pause", "Reset", "Go to generation");
  await visit.type("1103\n");
  await visit.find("1,103");
  await visit.find("116");
  const { generation, population } = await savedPattern(visit);
  assert.deepEqual({ generation, population }, { generation: "1103", population: "116" });
});

test("Share copies a link that opens the same pattern under the same rule", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open(`#mode=lab&rle=${encodeURIComponent(REPLICATOR)}`);
  await visit.find(/B36\/S23/);
  await visit.click("Share");
  const link = await eventually("a link", () => visit.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(link.startsWith(`${visit.site}#`), link);

  const friend = await Visit.begin(t);
  await friend.open(link.slice(visit.site.length));
  await friend.find(/B36\/S23/);
  const { rule, population } = await savedPattern(friend);
  assert.deepEqual({ rule, population }, { rule: "B36/S23", population: "12" });
});

test("a dropped rule file is kept for the patterns that name it", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open("#mode=lab");
  await visit.drop("Ripen.rule", RIPEN);
  await visit.find(/^Switched to Ripen/);
  await visit.drop("r.rle", R_PENTOMINO);
  await visit.find("R-pentomino");
  await visit.drop("seed.rle", "#N Seed\nx = 1, y = 1, rule = Ripen\nA!\n");
  await visit.find("Seed");
  await visit.find("Pick state 2");
});

test("a search runs while the page answers, a find opens at its soup, and a reload keeps the haul", async (t) => {
  const visit = await Visit.begin(t);
  const soups = async () => Number.parseInt((await visit.find(/^[\d,]+ soups, /)).name.replace(",", ""), 10);
  await visit.open("#mode=lab");
  await visit.click("Soup", "Search", "Start");
  await visit.find("Open Block");
  await visit.click("Run", "Pause");
  const before = await soups();
  await eventually("more soups", async () => (await soups()) > before);

  await visit.click("Stop");
  await visit.find("Go on");
  const done = await soups();
  const finds = (await visit.widgets()).filter((widget) => /^Open (?!a file)/.test(widget.name));
  await visit.clickAt(finds.reduce((rarest, find) => (find.y < rarest.y ? find : rarest)));
  await visit.find(/^Soup \d+ of terra_/);
  await visit.find("Step back", true);
  await visit.reload();
  assert.equal(await soups(), done);
});
