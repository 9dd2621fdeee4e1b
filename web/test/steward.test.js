// Steward: playing, keeping a game, and agreeing with the native program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, MIDDLE, scratch, terra, Visit } from "./site.js";
import { savedGame } from "./work.js";

/** @typedef {import("./site.js").Program} Program */

const LINK = "#mode=steward&seed=7&difficulty=harsh";
const ENERGY = /^Energy \d+$/;

/**
 * @param {Visit} visit
 * @returns {Promise<number>}
 */
async function energy(visit) {
  return Number((await visit.find(ENERGY)).name.split(" ")[1]);
}

/** Runs in the page, and keeps the loudest sample that was handed to the loudspeaker. */
function eavesdrop() {
  const { start } = AudioBufferSourceNode.prototype;
  Object.assign(window, { loudest: 0 });
  AudioBufferSourceNode.prototype.start = function (...when) {
    const samples = this.buffer?.getChannelData(0) ?? [];
    Object.assign(window, { loudest: Math.max(Reflect.get(window, "loudest"), ...samples) });
    start.apply(this, when);
  };
}

test("a game starts from a link, sounds, takes a power, and goes on after a reload", async (t) => {
  const visit = await Visit.begin(t);
  const loudest = () => visit.page.evaluate(() => Reflect.get(window, "loudest"));
  await visit.page.addInitScript(eavesdrop);
  await visit.open(LINK);
  await visit.find("Play");
  assert.equal(await loudest(), 0);
  await visit.click("Play", "Skip");
  await eventually("sound", async () => (await loudest()) > 0.01);

  await visit.click("Pause");
  const untouched = await savedGame(visit);
  const native = JSON.parse(terra(`sim --seed 7 --difficulty harsh --ticks ${untouched.ticks} --json`));
  assert.deepEqual(untouched, native);

  const before = await energy(visit);
  await visit.click("Tsunami");
  await visit.clickAt(MIDDLE);
  assert.ok((await energy(visit)) < before);
  await visit.click("Sound off");
  const played = await savedGame(visit);
  assert.notEqual(played.hash, untouched.hash);

  await visit.reload();
  await visit.find("Sound on");
  assert.deepEqual(await savedGame(visit), played);
});

test("a scripted game ends with the same hash as natively", async (t) => {
  const visit = await Visit.begin(t);
  await visit.open("#mode=lab");
  for (const game of ["classic", "peoples"]) {
    const seed = 7;
    const native = JSON.parse(terra(`sim --game ${game} --seed ${seed} --bot expert --record game.jsonl --json`));
    const script = readFileSync(join(scratch, "game.jsonl"), "utf8");
    assert.notEqual(script, "");
    const hash = await visit.page.evaluate(
      ({ game, seed, script }) => /** @type {Program} */ (window).terra.replay(game, BigInt(seed), script),
      { game, seed, script },
    );
    assert.equal(hash, native.hash);
  }
});
