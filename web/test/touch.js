// A phone or a tablet, which has a touch screen and nothing else.

import { Visit } from "./site.js";

/** @typedef {import("./site.js").Point} Point */
/** @typedef {{width: number, height: number}} Size */

/** @type {Size[]} A phone, a small one, one that lies down, and a tablet. */
export const SCREENS = [
  { width: 390, height: 844 },
  { width: 360, height: 640 },
  { width: 844, height: 390 },
  { width: 820, height: 1180 },
];
/** Drawing is done in software here: the fewer pixels, the quicker the tests. */
const PIXEL_RATIO = 0.5;

/**
 * @param {import("node:test").TestContext} test
 * @param {Size} viewport
 * @param {string} fragment
 * @returns {Promise<Visit>}
 */
export async function openOnTouchScreen(test, viewport, fragment) {
  const visit = await Visit.begin(test, { viewport, deviceScaleFactor: PIXEL_RATIO, hasTouch: true, isMobile: true });
  await visit.open(fragment);
  return visit;
}

/**
 * @param {Visit} visit
 * @param {string} firstTool the name of the dock's first button
 * @returns {Promise<Point>} the middle of what the top bar and the dock leave to the map
 */
export async function middleOfMap(visit, firstTool) {
  const [menu, tool] = [await visit.find("Menu", true), await visit.find(firstTool, true)];
  const screen = /** @type {Size} */ (visit.page.viewportSize());
  const dock = { left: tool.x - tool.width / 2, top: tool.y - tool.height / 2 };
  const [right, bottom] = screen.width > screen.height ? [dock.left, screen.height] : [screen.width, dock.top];
  return { x: right / 2, y: (menu.y + menu.height / 2 + bottom) / 2 };
}

/**
 * Drags one finger in a straight line.
 * @param {Visit} visit
 * @param {Point} from
 * @param {Point} to
 */
export async function swipe(visit, from, to) {
  const along = (/** @type {number} */ share) => [
    { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) },
  ];
  await visit.stroke([0, 0.5, 1].map(along));
}

/**
 * Opens a drop-down list, swipes to its end, and taps its last entry.
 * @param {Visit} visit
 * @param {string} list
 * @param {string} second its second entry, since the first is also shown on the list itself
 * @param {string} last
 */
export async function pickLast(visit, list, second, last) {
  await visit.tap(list);
  const top = await visit.find(second, true);
  const lower = { x: top.x, y: top.y + 1.5 * top.height };
  let [before, now] = [Number.NaN, (await visit.find(last, true)).y];
  while (!(Math.abs(now - before) < 1)) {
    await swipe(visit, lower, { x: top.x, y: Math.max(1, lower.y - 6 * top.height) });
    [before, now] = [now, (await visit.find(last, true)).y];
  }
  await visit.tap(last);
}
