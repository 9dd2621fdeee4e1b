// Work outlasts a reload, a second tab and full storage, in every mode.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AT_SEA, FEW_PIXELS, MODES, start } from "./modes.js";
import { eventually, MIDDLE, origin, scratch, terra, Visit } from "./site.js";
import { savedGame, savedMap, savedPattern } from "./work.js";

/** Runs in the page. */
function fillLocalStorage() {
  for (let [size, count] = [2 ** 22, 0]; size >= 1; count++) {
    try {
      localStorage.setItem(`other${count}`, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
}

/**
 * Leaves the site no room in IndexedDB. Call before its first write, after which Chromium trusts the old quota a while.
 * @param {Visit} visit
 */
async function forbidDatabase(visit) {
  const browser = await visit.page.context().newCDPSession(visit.page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: origin(), quotaSize: 1 });
}

/**
 * @param {Visit} visit
 * @returns {Promise<string[]>} the first line of each draft that IndexedDB holds
 */
function storedDrafts(visit) {
  return visit.page.evaluate(async () => {
    /** @param {IDBRequest} request */
    const resultOf = (request) =>
      new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await resultOf(indexedDB.open("terra"));
    /** @type {Uint8Array[]} */
    const drafts = await resultOf(database.transaction("blobs").objectStore("blobs").getAll());
    database.close();
    return drafts.map((bytes) => new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(10))));
  });
}

for (const [name, mode] of Object.entries(MODES)) {
  test(`${name}: an edit outlasts a reload at once, even with local storage full`, async (t) => {
    const visit = await Visit.begin(t, FEW_PIXELS);
    await start(visit, mode);
    await mode.edit(visit, false);
    const edited = await mode.work(visit);
    assert.equal(await visit.reload(), undefined);
    assert.deepEqual(await mode.work(visit), edited);

    await visit.page.evaluate(fillLocalStorage);
    await mode.edit(visit, true);
    const editedAgain = await mode.work(visit);
    assert.notDeepEqual(editedAgain, edited);
    await visit.reload();
    assert.deepEqual(await mode.work(visit), editedAgain);
  });

  test(`${name}: two tabs that edit the same work each keep their own`, async (t) => {
    const first = await Visit.begin(t, FEW_PIXELS);
    await start(first, mode);
    await first.reload();
    const second = await first.anotherTab();
    await mode.edit(second, true);
    const secondWork = await mode.work(second);
    await first.page.bringToFront();
    await mode.edit(first, false);
    const firstWork = await mode.work(first);
    assert.notDeepEqual(firstWork, secondWork);

    await second.reload();
    assert.deepEqual(await mode.work(second), secondWork);
    await second.page.close({ runBeforeUnload: true });
    await first.reload();
    assert.deepEqual(await mode.work(first), firstWork);
  });
}

test("on an iPhone, which tells a page nothing when it ends, the Lab's drawing is kept", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await visit.page.addInitScript(() => {
    for (const name of ["beforeunload", "pagehide", "visibilitychange"]) {
      addEventListener(name, (event) => event.stopImmediatePropagation(), true);
    }
  });
  await start(visit, MODES.Lab);
  await MODES.Lab.edit(visit, false);
  await eventually("the draft", async () => (await storedDrafts(visit)).some((line) => line.includes("population 4")));
  await visit.reload();
  assert.equal((await savedPattern(visit)).population, "4");
});

test("a stroke that is made in the moment before a reload is kept", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Lab);
  await visit.clickAt({ x: MIDDLE.x, y: MIDDLE.y + 96 });
  await visit.reload();
  assert.equal((await savedPattern(visit)).population, "4");
});

test("an untouched tab that is closed does not bring its stale map back", async (t) => {
  const edited = await Visit.begin(t, FEW_PIXELS);
  await start(edited, MODES.Sandbox);
  await edited.reload();
  const untouched = await edited.anotherTab();
  await edited.page.bringToFront();
  await edited.clickAt(AT_SEA);
  const map = await savedMap(edited);
  await untouched.page.close({ runBeforeUnload: true });
  await edited.reload();
  assert.deepEqual(await savedMap(edited), map);
  assert.deepEqual(await savedMap(await edited.anotherTab()), map);
});

test("an older tab keeps the settings and the game of a newer one", async (t) => {
  const older = await Visit.begin(t, FEW_PIXELS);
  await older.open("#mode=steward&seed=8");
  const newer = await older.anotherTab(MODES.Steward.link);
  await MODES.Steward.begin(newer);
  await newer.click("Sound off");
  await MODES.Steward.edit(newer, false);
  const game = await savedGame(newer);
  await newer.reload();
  await newer.page.close();

  await older.click("Settings", "Bare cells", "Done", "Play", "Skip");
  await older.reload();
  await older.find("Sound on");
  await older.click("Drafts", "Open The Island");
  assert.deepEqual(await savedGame(older), game);
});

test("a pattern too large for local storage outlasts a reload", async (t) => {
  terra("life soup --size 2500x2500 --seed 1 -o large.mc");
  assert.ok(readFileSync(join(scratch, "large.mc")).length > 6_000_000);
  const visit = await Visit.begin(t, FEW_PIXELS);
  await visit.open("#mode=lab");
  await visit.pick("large.mc");
  const population = Number(JSON.parse(terra("life run large.mc --gens 0 --json")).population).toLocaleString("en");
  await visit.find(population);
  await eventually("the draft", async () => (await storedDrafts(visit)).some((line) => line.includes(population)));
  await visit.reload();
  await visit.find(population);
});

test("with no room anywhere, Terra says that the map is not kept, before a reload and after", async (t) => {
  terra("map noise --seed 3 --size 300x200 -o rough.terra");
  const visit = await Visit.begin(t, FEW_PIXELS);
  await forbidDatabase(visit);
  await start(visit, MODES.Sandbox);
  await visit.reload();
  await visit.page.evaluate(fillLocalStorage);
  await visit.pick("rough.terra");
  await visit.find(/^300 × 200 /);
  await visit.find(/^No draft of your work in Sandbox is kept: the browser has no more room/);
  await visit.clickAt(MIDDLE);
  await visit.find("Drafts: your work is not being kept");
  assert.equal(await visit.reload(), "beforeunload");
  await visit.find(/^“rough” could not be brought back/);
  await visit.find("Untitled");
});

test("where IndexedDB is missing, small drafts are kept all the same", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await visit.page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await start(visit, MODES.Lab);
  await MODES.Lab.edit(visit, false);
  const pattern = await savedPattern(visit);
  await visit.reload();
  assert.deepEqual(await savedPattern(visit), pattern);
});

test("what release 1 left in local storage is carried over", async (t) => {
  /** @param {string} path */
  const fixture = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
  const left = {
    "terra/data/autosave.terra": fixture("crates/world/tests/fixtures/format-1-steward.terra"),
    "terra/data/sandbox.terra": fixture("crates/world/tests/fixtures/format-1-sandbox.terra"),
    "terra/data/sandbox.json": fixture("tests/window/fixtures/sandbox-1.json"),
    "terra/data/scores.json": fixture("tests/window/fixtures/scores-1.json"),
    "terra/settings/settings.json": fixture("tests/window/fixtures/settings-1.json"),
  };
  const localStorage = Object.entries(left).map(([name, bytes]) => ({ name, value: bytes.toString("base64") }));
  const storageState = { cookies: [], origins: [{ origin: origin(), localStorage }] };
  // Its interface scale of 110% needs a larger window for the full layout.
  const visit = await Visit.begin(t, { ...FEW_PIXELS, storageState, viewport: { width: 1152, height: 672 } });
  await visit.open();
  await visit.reload();
  await visit.click("Classic", "Harsh");
  await visit.find("12345");
  await visit.find("Sound on");
  await visit.click("Continue");
  writeFileSync(join(scratch, "old.terra"), left["terra/data/autosave.terra"]);
  assert.deepEqual(await savedGame(visit), JSON.parse(terra("sim --map old.terra --ticks 0 --json")));
  await visit.click("Sandbox");
  await visit.find("old isle");
  const map = await visit.download(() => visit.click("Save the map"));
  writeFileSync(join(scratch, "old.terra"), left["terra/data/sandbox.terra"]);
  terra("sim --map old.terra --ticks 0 --save migrated.terra");
  assert.deepEqual(readFileSync(join(scratch, map)), readFileSync(join(scratch, "migrated.terra")));
});
