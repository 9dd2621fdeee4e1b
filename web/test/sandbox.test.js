// Sandbox: pictures in, maps out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MIDDLE, scratch, terra, Visit } from "./site.js";

/**
 * @param {string} name
 * @returns {string[]} the rows of a text grid, without its comments
 */
function rows(name) {
  return readFileSync(join(scratch, name), "utf8").match(/^[.O]+$/gm) ?? [];
}

test("a picked picture becomes the map, which exports and outlasts a reload", async (t) => {
  terra("map archipelago --seed 3 --size 96x64 --mask isles.png -o drawn.cells");
  const visit = await Visit.begin(t);
  await visit.open("#mode=sandbox&seed=5");
  await visit.find(/· seed 5$/);
  await visit.pick("isles.png");
  await visit.click("Create");
  await visit.find(/^96 × 64 /);

  await visit.click("Export the map", "Text grid");
  const exported = await visit.download(() => visit.click("Export"));
  assert.equal(rows(exported).length, 64);
  assert.deepEqual(rows(exported), rows("drawn.cells"));

  await visit.click("Volcano");
  await visit.clickAt(MIDDLE);
  await visit.find("Undo", true);
  assert.equal(await visit.reload(), undefined, "nothing is at risk, so nothing is asked");
  await visit.find(/^96 × 64 .*unsaved$/);
});

test("a map is given a name, which its downloads bear", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open("#mode=sandbox&seed=5");
  await visit.click("File menu", "Rename…");
  await visit.type("Ansgarde\n");
  assert.equal(await visit.download(() => visit.click("Save the map")), "Ansgarde.terra");
});

test("a history gives the gazetteer that the command line does, prints, and goes on", async (t) => {
  terra("map --seed 7 --size 96x54 --years 150 -o old.terra -o expected.csv");
  const visit = await Visit.begin(t);
  await visit.open("#mode=sandbox&seed=5");
  await visit.pick("old.terra");
  await visit.find(/^96 × 54 /);
  /** @param {string} offer */
  const exported = async (offer) => {
    await visit.click("Export the map", offer);
    return readFileSync(join(scratch, await visit.download(() => visit.click("Export"))));
  };
  assert.deepEqual(await exported("Gazetteer (table)"), readFileSync(join(scratch, "expected.csv")));
  assert.equal((await exported("PDF")).toString("latin1", 0, 5), "%PDF-");

  await visit.click("Let years pass", "Let them pass");
  await visit.find(/^96 × 54 .*unsaved$/);
  assert.match((await exported("Gazetteer (text)")).toString(), /In the year 250 /);
});

test("a Tiled map and its tileset arrive as one zip, since Safari drops a second download", async (t) => {
  terra("map --seed 7 --size 48x32 -o Åland.terra");
  const visit = await Visit.begin(t);
  await visit.open("#mode=sandbox&seed=5");
  await visit.pick("Åland.terra");
  await visit.find(/^48 × 32 /);
  await visit.click("Stop time");
  terra(`map ${await visit.download(() => visit.click("Save the map"))} -o Åland.tmx`);
  await visit.click("Export the map", "Tiled (XML)");
  assert.equal(await visit.download(() => visit.click("Export")), "Åland.zip");
  execFileSync("python3", ["-m", "zipfile", "--extract", "Åland.zip", "unzipped"], { cwd: scratch });
  const names = readdirSync(join(scratch, "unzipped"));
  assert.equal(names.length, 2);
  for (const name of names) {
    assert.ok(readFileSync(join(scratch, "unzipped", name)).equals(readFileSync(join(scratch, name))), name);
  }
});
