// Each mode by touch alone, on phones and a tablet.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, scratch, terra } from "./site.js";
import { middleOfMap, openOnTouchScreen, pickLast, SCREENS, swipe } from "./touch.js";

/** @typedef {import("./site.js").Point} Point */

const DROUGHT = /^Drought near /;
/** The pixels that a cell of an empty plane spans. */
const CELL = 22;
const ENERGY = /^Energy \d+\./;
const PATTERN = /^The pattern: /;
const PHONE = { width: 390, height: 844 };

for (const screen of SCREENS) {
  const size = `${screen.width}×${screen.height}`;

  test(`at ${size} a finger finishes the tutorial and ends a drought`, async (t) => {
    const visit = await openOnTouchScreen(t, screen, "#mode=steward&game=classic&seed=7&difficulty=calm");
    await visit.tap("Play");
    await visit.find(/^Tap twice/);
    await visit.tap("Next", "Begin", "Speed 1×", "Speed 2×", "Show me");
    await visit.find(/^Time waits.*Ends drought on \d+ fields/s);
    await visit.tap("Put down", "Pause", DROUGHT, "Tsunami here", "Resume");
    await eventually(
      "the cure",
      async () => !(await visit.widgets()).some(({ name }) => /^Drought (?!in \d)/.test(name)),
    );
  });

  test(`at ${size} a finger paints an island and exports it`, async (t) => {
    const visit = await openOnTouchScreen(t, screen, "#mode=sandbox&seed=5");
    await visit.tap("Menu", "New world");
    await pickLast(visit, "Kind of land", "Archipelago", "Empty sea");
    await visit.tap("Create");
    await visit.find(/^The world: Untitled, 192 × 108/);
    await visit.tap("Paint", "Hide the settings");
    const { x, y } = await middleOfMap(visit, "Move");
    await swipe(visit, { x: x - 40, y: y - 40 }, { x: x + 40, y: y - 40 });
    await visit.find(/^The world: Untitled, Unsaved/);

    await visit.tap("Menu", "Export the map");
    await pickLast(visit, "File format", "PDF", "Text grid");
    const file = await visit.download(() => visit.tap("Export"));
    const rows = readFileSync(join(scratch, file), "utf8").match(/^[.O]+$/gm) ?? [];
    const land = rows.filter((row) => row.includes("O"));
    assert.equal(rows.length, 108);
    assert.ok(land.length >= 5 && land.length <= 11, `a brush of radius 4 has painted ${land.length} rows`);
    assert.match(land[land.length >> 1] ?? "", /^\.+O{15,}\.+$/);
  });

  test(`at ${size} a finger draws a glider and runs it`, async (t) => {
    const visit = await openOnTouchScreen(t, screen, "#mode=lab");
    await visit.find(/^The pattern: .* 0 cells$/);
    const middle = await middleOfMap(visit, "Library");
    /** @type {(right: number, down: number) => Point} The view is centred on a corner between cells. */
    const cell = (right, down) => ({ x: middle.x + (right - 0.5) * CELL, y: middle.y + (down - 0.5) * CELL });
    await visit.tapAt(cell(1, -1));
    await visit.tapAt(cell(2, 0));
    await swipe(visit, cell(0, 1), cell(2, 1));
    await visit.find(/Generation 0 · 5 cells$/);

    await visit.tap("Run");
    await visit.find(/Generation \d\d+ · 5 cells$/);
    await visit.tap("Pause", "Menu", "Save");
    const file = await visit.download(() => visit.tap("RLE"));
    assert.equal(JSON.parse(terra(`life identify ${file} --json`)).name, "glider");
  });
}

test("a finger aims with one tap and fires with the next", async (t) => {
  const visit = await openOnTouchScreen(t, PHONE, "#mode=steward&game=classic&seed=7&difficulty=harsh");
  const energy = async () => Number.parseInt((await visit.find(ENERGY)).name.slice("Energy ".length), 10);
  await visit.tap("Play", "Skip", "Pause");
  const [before, place] = [await energy(), await middleOfMap(visit, "Earthquake")];
  await visit.tap("Tsunami");
  await visit.tapAt(place);
  await visit.find("Tsunami here", true);
  assert.equal(await energy(), before);
  await visit.tapAt(place);
  assert.ok((await energy()) < before);
});

test("a game of Peoples takes a landing by touch, and goes on after a reload", async (t) => {
  const visit = await openOnTouchScreen(t, PHONE, "#mode=steward&game=peoples&seed=7&difficulty=harsh");
  const savedGame = async () => {
    await visit.tap("Menu");
    const save = await visit.download(() => visit.tap("Save to a file"));
    await visit.tap("Back to the game");
    return JSON.parse(terra(`sim --map ${save} --ticks 0 --json`));
  };
  await visit.tap("Play", "Skip");
  await visit.find("Settlers have come");
  await visit.tap("Pause", /^Settle /);
  const played = await savedGame();
  assert.equal(played.settlements.hamlet, 1);

  await visit.reload();
  assert.deepEqual(await savedGame(), played);
});

test("two fingers zoom without drawing, and a resting one is told what a button does", async (t) => {
  const visit = await openOnTouchScreen(t, PHONE, "#mode=lab");
  const middle = await middleOfMap(visit, "Library");
  const at = (/** @type {number} */ right) => ({ x: middle.x + right, y: middle.y + CELL / 2 });
  await visit.stroke([[at(-20)], ...[20, 25, 30, 40].map((reach) => [at(-reach), at(reach)])]);
  assert.match((await visit.find(PATTERN)).name, / 0 cells$/);
  await swipe(visit, at(-3.5 * CELL), at(3.5 * CELL));
  assert.match((await visit.find(PATTERN)).name, / 4 cells$/, "the cells are twice as wide as they were");

  const { x, y } = await visit.find("Erase", true);
  const screen = await visit.page.context().newCDPSession(visit.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await eventually("a tooltip", async () => (await visit.widgets()).some((it) => it.name === "Erase" && !it.clickable));
});
