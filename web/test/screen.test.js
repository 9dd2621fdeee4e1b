// A phone's screen: its pixels, its notch and its keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Visit } from "./site.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Runs in the page. No browser here has an on-screen keyboard, so this does to the viewport what one does. */
function imitateKeyboard(/** @type {number} */ heightLeft) {
  const view = /** @type {VisualViewport} */ (visualViewport);
  Object.defineProperty(view, "height", { configurable: true, value: heightLeft });
  view.dispatchEvent(new Event("resize"));
}

for (const ratio of [2, 3]) {
  test(`at ${ratio}× the canvas has every pixel of the screen, and the same layout`, async (t) => {
    const [plain, fine] = [await Visit.begin(t, PHONE), await Visit.begin(t, { ...PHONE, deviceScaleFactor: ratio })];
    for (const visit of [plain, fine]) await visit.open("#mode=lab");
    const pixels = await fine.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(pixels, [390 * ratio, 844 * ratio]);
    const [expected, found] = [await plain.find("Run", true), await fine.find("Run", true)];
    assert.ok(Math.hypot(found.x - expected.x, found.y - expected.y) < 4, JSON.stringify([expected, found]));
  });
}

test("the canvas keeps clear of a notch and the home bar, and taps still land", async (t) => {
  const visit = await Visit.begin(t, { ...PHONE, viewport: { width: 844, height: 390 } });
  const screen = await visit.page.context().newCDPSession(visit.page);
  await screen.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  await visit.open("#mode=lab&rle=3o%21");
  assert.deepEqual(await visit.page.locator("canvas").boundingBox(), { x: 47, y: 0, width: 750, height: 369 });
  const { x, y } = await visit.find("Run", true);
  await visit.tapAt({ x: x + 47, y });
  await visit.find("Pause");
});

test("a tap on a text field raises the keyboard, which never covers the caret", async (t) => {
  const visit = await Visit.begin(t);
  const focus = () => visit.page.evaluate(() => document.activeElement?.tagName);
  const caret = async () => (await visit.page.locator("#stage input").boundingBox())?.y ?? Number.NaN;
  await visit.open("#mode=sandbox&seed=5");
  await visit.find(/· seed 5$/);
  assert.equal(await focus(), "CANVAS");
  await visit.click("File menu", "Rename…");
  const field = await visit.find(/^Name/, true);
  await visit.page.evaluate(() => /** @type {HTMLElement} */ (document.activeElement).blur());

  // An iPhone raises its keyboard only for an input that takes the focus during the touch itself.
  const focusAtLift = visit.page.evaluate(
    () => new Promise((tell) => document.addEventListener("touchend", () => tell(document.activeElement?.tagName))),
  );
  await visit.stroke([[field]]);
  assert.equal(await focusAtLift, "INPUT");

  const heightLeft = (await caret()) - 50;
  await visit.page.evaluate(imitateKeyboard, heightLeft);
  assert.ok((await caret()) > 0 && (await caret()) < heightLeft - 20);
  // An on-screen keyboard sends text, and no keys.
  await visit.page.keyboard.insertText("Ansgarde");
  await visit.type("\n");
  await visit.find(/Ansgarde/);
  await eventually("the keyboard to go", async () => (await focus()) === "CANVAS");
  await eventually("the canvas to return", async () => (await visit.page.locator("canvas").boundingBox())?.y === 0);
});
