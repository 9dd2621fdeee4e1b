// What each mode holds, as the native program reads it from a download.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, terra } from "./site.js";

/** @typedef {import("./site.js").Visit} Visit */

/**
 * @param {Visit} visit
 * @returns {Promise<{rule: string, generation: string, population: string}>} with the bounds too
 */
export async function savedPattern(visit) {
  await visit.click("Save");
  const name = await visit.download(() => visit.click("RLE"));
  await visit.click("Close");
  return JSON.parse(terra(`life run ${name} --gens 0 --json`));
}

/**
 * @param {Visit} visit
 * @returns {Promise<{seed: number, ticks: number, hash: string}>}
 */
export async function savedGame(visit) {
  await visit.click("Menu");
  const save = await visit.download(() => visit.click("Save to a file"));
  await visit.click("Back to the game");
  return JSON.parse(terra(`sim --map ${save} --ticks 0 --json`));
}

/**
 * @param {Visit} visit
 * @returns {Promise<string>} a digest of the whole save, its clock included
 */
export async function savedMap(visit) {
  const save = await visit.download(() => visit.click("Save the map"));
  return createHash("sha256")
    .update(readFileSync(join(scratch, save)))
    .digest("hex");
}
