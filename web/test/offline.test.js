// The site as an installed app: with no network, and through an update.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { host } from "./host.js";
import { FEW_PIXELS, MODES, start } from "./modes.js";
import { DIST, eventually, scratch, Visit } from "./site.js";

const FIRST = readdirSync(DIST).find((name) => name.startsWith("app-")) ?? "";
const SECOND = "app-2";

/** Puts another release on the host, in place of the first. */
function publishSecondRelease() {
  host.files = join(scratch, "second");
  cpSync(DIST, host.files, { recursive: true });
  renameSync(join(host.files, FIRST), join(host.files, SECOND));
  for (const file of ["index.html", "manifest.json", "offline.js"].map((name) => join(host.files, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(FIRST, SECOND));
  }
}

/**
 * Waits until the browser keeps that release, and no other.
 * @param {Visit} visit
 * @param {string} release
 */
async function keeping(visit, release) {
  const state = async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const isAtRest = registration?.active?.state === "activated" && !registration.installing && !registration.waiting;
    return isAtRest ? caches.keys() : [];
  };
  await eventually(release, async () => (await visit.page.evaluate(state)).join() === `terra ${host.site} ${release}`);
}

/**
 * @param {Visit} visit
 * @returns {Promise<string | undefined>} the release that runs after a reload
 */
async function releaseAfterReload(visit) {
  await visit.reload();
  return (await visit.page.getAttribute("script", "src"))?.split("/")[0];
}

test("the browser offers to install it", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await visit.open("#mode=lab");
  const browser = await visit.page.context().newCDPSession(visit.page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src } of JSON.parse(data ?? "").icons) assert.ok((await fetch(host.site + src)).ok, src);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // Each test is a private window.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("after one visit it works with no network, or one that never answers, and links open too", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Lab);
  await MODES.Lab.edit(visit, false);
  const pattern = await MODES.Lab.work(visit);
  await keeping(visit, FIRST);
  await (await visit.page.context().newCDPSession(visit.page)).send("Network.clearBrowserCache");

  for (const treatment of /** @type {const} */ (["hang up", "stall"])) {
    host.treats = () => treatment;
    await visit.reload();
    assert.deepEqual(await MODES.Lab.work(visit), pattern);
  }
  host.treats = () => "hang up";
  await (await visit.anotherTab(`index.html?from=friend${MODES.Sandbox.link}`)).find(/· seed 5$/);
});

test("an update comes with the next reload, and one that breaks off leaves the old release whole", async (t) => {
  const visit = await Visit.begin(t, FEW_PIXELS);
  await start(visit, MODES.Lab);
  await MODES.Lab.edit(visit, false);
  const pattern = await MODES.Lab.work(visit);
  await keeping(visit, FIRST);

  publishSecondRelease();
  host.treats = (name) => (name.endsWith(".wasm.gz") ? "hang up" : "answer");
  await visit.page.reload();
  assert.match(await visit.page.getByRole("alert").innerText(), /could not be downloaded/);
  await visit.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  host.treats = () => "hang up";
  assert.equal(await releaseAfterReload(visit), FIRST);

  host.treats = () => "answer";
  assert.equal(await releaseAfterReload(visit), SECOND);
  await keeping(visit, SECOND);
  host.treats = () => "hang up";
  assert.equal(await releaseAfterReload(visit), SECOND);
  visit.complaints = [];
  assert.deepEqual(await MODES.Lab.work(visit), pattern);
});
