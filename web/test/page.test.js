// Loading, and the places where Terra cannot run.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { DIST, Visit } from "./site.js";

const files = readdirSync(DIST, { recursive: true, encoding: "utf8" }).map((name) => join(DIST, name));
const PROGRAM = "**/terra.wasm.gz";

/**
 * @param {Visit} visit
 * @param {string} address
 * @returns {Promise<string>}
 */
async function refusal(visit, address = visit.site) {
  await visit.page.goto(address);
  return visit.page.getByRole("alert").innerText();
}

test("the site is under 7 MB even where the host compresses nothing", () => {
  const bytes = files.map((file) => statSync(file)).reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  assert.ok(bytes < 7_000_000, `${bytes} bytes`);
});

test("loading shows progress, also from a host that unpacks the program", async (t) => {
  const visit = await Visit.begin(t);
  const body = gunzipSync(readFileSync(files.find((file) => file.endsWith(".wasm.gz")) ?? ""));
  await visit.page.route(PROGRAM, async (route) => {
    await visit.page.getByRole("progressbar").waitFor();
    await visit.photograph("loading");
    await route.fulfill({ body });
  });
  await visit.open();
  assert.equal(await visit.page.getAttribute("#progress", "value"), "1");
  await visit.find("Sandbox");
});

test("without WebGL2 it says so", async (t) => {
  const visit = await Visit.begin(t);
  await visit.page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  assert.match(await refusal(visit), /needs WebGL2/);
});

test("without WebAssembly it says so", async (t) => {
  const visit = await Visit.begin(t);
  await visit.page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  assert.match(await refusal(visit), /needs WebAssembly/);
});

test("without JavaScript it says so", async (t) => {
  const visit = await Visit.begin(t, { javaScriptEnabled: false });
  await visit.page.goto(visit.site);
  assert.match(await visit.page.locator("noscript p").innerText(), /needs JavaScript/);
});

test("opened from a disk it says to use a server", async (t) => {
  assert.match(await refusal(await Visit.begin(t), pathToFileURL(join(DIST, "index.html")).href), /web server/);
});

test("a failed download says so", async (t) => {
  const visit = await Visit.begin(t);
  await visit.page.route(PROGRAM, (route) => route.fulfill({ status: 404 }));
  assert.match(await refusal(visit), /could not be downloaded.*404/);
});
