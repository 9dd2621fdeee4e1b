// How to begin, edit and read out work in each mode.

import { MIDDLE } from "./site.js";
import { savedGame, savedMap, savedPattern } from "./work.js";

/** @typedef {import("./site.js").Visit} Visit */

/** For tests that look at no picture: drawing in software takes most of their time. */
export const FEW_PIXELS = { deviceScaleFactor: 0.3125 };
export const AT_SEA = { x: 144, y: 176 };
const FURTHER_AT_SEA = { x: 144, y: 368 };

/**
 * @typedef {object} Mode
 * @property {string} link
 * @property {(visit: Visit) => Promise<void>} begin
 * @property {(visit: Visit, isSecond: boolean) => Promise<void>} edit
 * @property {(visit: Visit) => Promise<unknown>} work all of it, as a download shows it
 */

/** @type {Record<string, Mode>} */
export const MODES = {
  Lab: {
    link: `#mode=lab&rle=${encodeURIComponent("x = 3, y = 1, rule = B36/S23\n3o!")}`,
    begin: async (visit) => void (await visit.find("Shared pattern")),
    edit: (visit, isSecond) => visit.clickAt({ x: MIDDLE.x + (isSecond ? 80 : -80), y: MIDDLE.y + 96 }),
    work: savedPattern,
  },
  Sandbox: {
    link: "#mode=sandbox&seed=5",
    begin: async (visit) => {
      await visit.find(/· seed 5$/);
      await visit.click("Stop time");
    },
    edit: (visit, isSecond) => visit.clickAt(isSecond ? FURTHER_AT_SEA : AT_SEA),
    work: savedMap,
  },
  Steward: {
    link: "#mode=steward&seed=7",
    begin: (visit) => visit.click("Play", "Skip", "Pause"),
    edit: async (visit, isSecond) => {
      await visit.click(isSecond ? "Earthquake" : "Tsunami");
      await visit.clickAt(MIDDLE);
    },
    work: savedGame,
  },
};

/**
 * @param {Visit} visit
 * @param {Mode} mode
 */
export async function start(visit, mode) {
  await visit.open(mode.link);
  await mode.begin(visit);
}
