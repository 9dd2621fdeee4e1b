// Keys that a browser would like for itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FEW_PIXELS, MODES, start } from "./modes.js";
import { Visit } from "./site.js";

/**
 * @param {Visit} visit
 * @param {string} keys
 * @returns {Promise<boolean>} whether the browser was kept from acting on them
 */
async function isClaimed(visit, keys) {
  await visit.page.evaluate(() => addEventListener("keydown", (event) => Object.assign(window, { last: event }), true));
  await visit.page.keyboard.press(keys);
  await visit.widgets();
  return visit.page.evaluate(() => Reflect.get(window, "last").defaultPrevented);
}

test("Terra's keys do nothing in the browser, and the browser's own still work", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Sandbox);
  for (const [keys, dialog, button] of [
    ["Control+e", "Text grid", "Cancel"],
    ["F10", "Bare cells", "Done"],
    ["Alt+n", "Create", "Cancel"],
  ]) {
    assert.ok(await isClaimed(visit, keys), keys);
    await visit.find(dialog);
    await visit.click(button);
  }
  for (const keys of ["Meta+z", "Meta+Shift+z", "Control+y", "Alt+t"]) assert.ok(await isClaimed(visit, keys), keys);
  for (const keys of ["Control+l", "Control+c", "Control+0", "F12"]) assert.ok(!(await isClaimed(visit, keys)), keys);
});

test("in a text field, Alt belongs to the keyboard", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Lab);
  await visit.click("Go to generation");
  assert.ok(!(await isClaimed(visit, "Alt+n")));
  assert.ok(!(await isClaimed(visit, "Alt+w")));
  await visit.find("Shared pattern");
});
