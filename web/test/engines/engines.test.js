// All three modes in Firefox, and in WebKit, which is Safari's engine. `.ci/run browsers` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, host, scratch, terra } from "../host.js";
import { Browser, ENGINES } from "./driver.js";

/** @typedef {import("../widgets.js").Program} Program */

const [ENTER, CONTROL, ALT, F10] = ["\uE007", "\uE009", "\uE00A", "\uE03A"];
const R_PENTOMINO = `#mode=lab&rle=${encodeURIComponent("b2o$2o$bo!")}`;

/**
 * Keeps a screenshot, if that is asked for.
 * @param {Browser} browser
 * @param {string} name
 * @returns {Promise<number[]>} the shares of it that are green and blue
 */
async function photograph(browser, name) {
  const input = await browser.screenshot();
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), input);
  }
  const share = (/** @type {string} */ rule) =>
    execFileSync("convert", ["png:-", "-scale", "10%", "-fx", rule, "-format", "%[fx:mean]", "info:"], { input });
  return ["g > b + 0.1", "b > r + 0.2"].map((rule) => Number(share(rule)));
}

/** Runs in the page, and takes downloads aside, since WebKitGTK would ask where to put each. */
function catchDownloads() {
  /** @type {{name: string, blob: Blob}[]} */
  const downloads = [];
  let blob = new Blob();
  URL.createObjectURL = (given) => {
    blob = /** @type {Blob} */ (given);
    return "";
  };
  HTMLAnchorElement.prototype.click = function () {
    downloads.push({ name: this.download, blob });
  };
  Object.assign(window, { downloads });
}

/** Runs in the page. */
async function caughtDownloads() {
  /** @type {{name: string, blob: Blob}[]} */
  const downloads = Reflect.get(window, "downloads");
  const bytesOf = async (/** @type {Blob} */ blob) => [...new Uint8Array(await blob.arrayBuffer())];
  return Promise.all(downloads.map(async ({ name, blob }) => ({ name, bytes: await bytesOf(blob) })));
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name}: a game is painted, takes a power, and has the native program's hashes`, async (t) => {
    const browser = await Browser.begin(t, engine);
    await browser.open("#mode=steward&game=peoples&seed=7");
    await browser.click("Play", "Skip", "Pause");
    await eventually("land and sea", async () => (await photograph(browser, name)).every((share) => share > 0.05));
    const energy = async () => Number((await browser.find(/^Energy \d+$/)).name.split(" ")[1]);
    const before = await energy();
    await browser.click("Volcano", "The world");
    assert.ok((await energy()) < before);

    for (const game of ["classic", "peoples"]) {
      const native = JSON.parse(terra(`sim --game ${game} --seed 7 --bot expert --record game.jsonl --json`));
      const replay = (/** @type {string} */ game, /** @type {string} */ script) =>
        /** @type {Program} */ (window).terra.replay(game, 7n, script);
      assert.equal(
        await browser.evaluate(replay, game, readFileSync(join(scratch, "game.jsonl"), "utf8")),
        native.hash,
      );
    }
  });

  test(`${name}: a pattern runs to its known end, and outlasts a lost context and a lost network`, async (t) => {
    const browser = await Browser.begin(t, engine);
    await browser.open(R_PENTOMINO);
    await browser.click("Go to generation");
    for (const key of [..."1103", ENTER]) await browser.press(key);
    await browser.find("116");
    await browser.reloadBy(() => {
      document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    });
    await browser.find(/^The graphics were lost/);
    await browser.find("116");

    await browser.evaluate(() => navigator.serviceWorker.ready.then(() => true));
    host.treats = () => "hang up";
    await browser.reloadBy(() => void setTimeout(() => location.reload()));
    await browser.find("1,103");
    await photograph(browser, `${name}-lab`);
  });

  test(`${name}: Sandbox gets its keys, and a Tiled map is one download`, async (t) => {
    const browser = await Browser.begin(t, engine);
    await browser.open("#mode=sandbox&seed=5");
    await browser.find(/· seed 5$/);
    await browser.evaluate(catchDownloads);
    await browser.press(F10);
    await browser.click("Done");
    await browser.press(ALT, "n");
    await browser.find("Create");
    await browser.click("Cancel");
    await browser.press(CONTROL, "e");
    await browser.find("Tiled (XML)");
    assert.ok(await browser.evaluate(() => document.hasFocus()));
    await browser.click("Tiled (XML)", "Export");
    await browser.find(/^Exported /);
    const downloads = await browser.evaluate(caughtDownloads);
    assert.equal(downloads.length, 1);
    writeFileSync(join(scratch, "map.zip"), Buffer.from(downloads[0].bytes));
    const listing = execFileSync("python3", ["-m", "zipfile", "--list", "map.zip"], { cwd: scratch, encoding: "utf8" });
    assert.match(listing, /\.tmx .*\n.*\.png /);
  });
}
