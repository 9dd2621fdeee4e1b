// GPUs that are small, slow or taken away.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FEW_PIXELS, MODES, start } from "./modes.js";
import { eventually, terra, Visit } from "./site.js";

/**
 * Runs in the page.
 * @param {number} side
 */
function limitTextures(side) {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter } = prototype;
  prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? side : getParameter.call(this, name);
  };
}

/** Runs in the page, and notes the width that the ground is painted at. Only its draws are of so many vertices. */
function watchGround() {
  const { prototype } = WebGL2RenderingContext;
  const { drawArraysInstanced } = prototype;
  prototype.drawArraysInstanced = function (mode, first, vertices, instances) {
    if (vertices > 600) Object.assign(window, { groundWidth: this.getParameter(this.VIEWPORT)[2] });
    drawArraysInstanced.call(this, mode, first, vertices, instances);
  };
}

/**
 * @param {Visit} visit
 * @returns {Promise<number>} as a share of the canvas's width
 */
async function groundWidth(visit) {
  await visit.widgets();
  return visit.page.evaluate(() => Reflect.get(window, "groundWidth") / (document.querySelector("canvas")?.width ?? 0));
}

/** Runs in the page. */
function loseContext() {
  document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
}

/** Runs in the page, and loses the context half-way through a frame. */
function loseContextInFrame() {
  WebGL2RenderingContext.prototype.drawElementsInstanced = function () {
    this.getExtension("WEBGL_lose_context")?.loseContext();
  };
  dispatchEvent(new Event("pageshow"));
}

/**
 * @param {Visit} visit
 * @param {() => void} lose
 */
async function recovery(visit, lose) {
  await Promise.all([visit.page.waitForEvent("load"), visit.page.evaluate(lose)]);
  await visit.started();
  // The renderer may have panicked before the page reloaded.
  visit.complaints = [];
  await visit.find(/^The graphics were lost/);
}

test("it runs on a GPU whose textures have 4096 pixels at most", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await visit.page.addInitScript(limitTextures, 4096);
  await visit.page.addInitScript(watchGround);
  await start(visit, MODES.Steward);
  assert.ok((await groundWidth(visit)) > 0);
});

test("a map that is wider than the GPU's textures still opens and saves", async (t) => {
  terra("map noise --seed 3 --size 2100x32 -o wide.terra");
  const visit = await Visit.begin(t);
  await visit.page.addInitScript(limitTextures, 2048);
  await start(visit, MODES.Sandbox);
  await visit.pick("wide.terra");
  await visit.find(/^2,?100 × 32 /);
  assert.equal(await visit.download(() => visit.click("Save the map")), "wide.terra");
});

for (const [name, mode] of Object.entries(MODES)) {
  test(`${name}: when the context is lost, the page comes back by itself with the last edit`, async (t) => {
    const visit = await Visit.begin(t, FEW_PIXELS);
    await start(visit, mode);
    for (const lose of [loseContext, loseContextInFrame]) {
      await mode.edit(visit, lose === loseContextInFrame);
      const work = await mode.work(visit);
      await recovery(visit, lose);
      assert.deepEqual(await mode.work(visit), work);
    }
  });
}

test("a context that is lost again and again ends in a message, and the very last stroke is kept", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Lab);
  await MODES.Lab.edit(visit, false);
  await recovery(visit, loseContextInFrame);
  await recovery(visit, loseContext);
  await visit.page.evaluate(loseContext);
  assert.match(await visit.page.getByRole("alert").innerText(), /keeps taking the graphics away/);
  await Promise.all([visit.page.waitForEvent("load"), visit.page.getByRole("button", { name: "Reload" }).click()]);
  await visit.started();
  visit.complaints = [];
  assert.equal(Reflect.get(Object(await MODES.Lab.work(visit)), "population"), "4");
});

test("a slow GPU gets fewer pixels by itself, unless the setting says otherwise", async (t) => {
  // No processor paints this many at 26 frames a second.
  const visit = await Visit.begin(t, { deviceScaleFactor: 1.5 });
  await visit.page.addInitScript(watchGround);
  await visit.open(MODES.Steward.link);
  await visit.click("Play", "Skip");
  await eventually("a lighter picture", async () => (await groundWidth(visit)) < 0.75);
  await visit.photograph("a lighter picture");
  await visit.click("Settings", "Full");
  assert.equal(await groundWidth(visit), 1);
  await visit.click("Light");
  assert.equal(await groundWidth(visit), 0.5);
});
