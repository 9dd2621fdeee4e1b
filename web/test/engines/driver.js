// Drives Firefox or WebKitGTK through WebDriver, which Playwright cannot do with a distribution's own builds.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually, host, PATIENCE_MILLISECONDS } from "../host.js";
import { findWidget, widgetsInPage } from "../widgets.js";

/** @typedef {import("../widgets.js").Widget} Widget */

/** egui's limit. */
const LONGEST_CLICK_MILLISECONDS = 800;

/** No update, report or check, and what is left goes to a proxy that is the test's own host. */
const FIREFOX_PREFERENCES = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
  // Firefox would rather have no WebGL than Mesa's software renderer.
  "webgl.force-enabled": true,
};
const { host: proxyAddress } = new URL(host.site);

/** @type {Record<string, {driver: string, capabilities: object}>} */
export const ENGINES = {
  Firefox: {
    driver: "geckodriver",
    capabilities: {
      "moz:firefoxOptions": { binary: process.env.FIREFOX, prefs: FIREFOX_PREFERENCES },
      proxy: { proxyType: "manual", httpProxy: proxyAddress, sslProxy: proxyAddress },
    },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
};

/** @returns {Promise<number>} */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/** Runs in the page. */
function timeNextPress() {
  const once = { capture: true, once: true };
  let pressed = 0;
  addEventListener(
    "pointerdown",
    () => {
      pressed = performance.now();
    },
    once,
  );
  addEventListener("pointerup", () => Object.assign(window, { pressMilliseconds: performance.now() - pressed }), once);
}

/** A new user's browser. */
export class Browser {
  /** @param {string} address the driver's, and then the session's */
  constructor(address) {
    this.address = address;
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {(typeof ENGINES)[string]} engine
   * @returns {Promise<Browser>}
   */
  static async begin(test, engine) {
    const port = await freePort();
    const driver = spawn(engine.driver, [`--port=${port}`], { stdio: "ignore" });
    const browser = new Browser(`http://127.0.0.1:${port}`);
    test.after(() => browser.send("DELETE", "").catch(() => {}));
    test.after(() => driver.kill());
    await eventually(engine.driver, () => browser.send("GET", "/status").catch(() => false));
    const alwaysMatch = { ...engine.capabilities, timeouts: { script: PATIENCE_MILLISECONDS } };
    const { sessionId } = await browser.send("POST", "/session", { capabilities: { alwaysMatch } });
    browser.address += `/session/${sessionId}`;
    await browser.send("POST", "/window/rect", { x: 0, y: 0, width: 1100, height: 780 });
    return browser;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.address + path, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /**
   * Calls a function in the page.
   * @template T
   * @param {(...values: any[]) => T} script
   * @param {...unknown} args
   * @returns {Promise<Awaited<T>>}
   */
  evaluate(script, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** @param {string} fragment */
  async open(fragment) {
    await this.send("POST", "/url", { url: host.site + fragment });
    await this.started();
  }

  /**
   * Waits for a new page, and for the program on it.
   * @param {() => void} cause runs in the page
   */
  async reloadBy(cause) {
    const birth = () => this.evaluate(() => performance.timeOrigin);
    const before = await birth();
    await this.evaluate(cause);
    await eventually("a new page", async () => (await birth().catch(() => before)) !== before);
    await this.started();
  }

  async started() {
    const outcome = () => document.querySelector("#cover[hidden] h1, [role=alert]")?.textContent;
    assert.equal(await eventually("the program", () => this.evaluate(outcome)), "Terra");
  }

  /** @returns {Promise<Widget[]>} */
  async widgets() {
    return JSON.parse(await this.evaluate(widgetsInPage));
  }

  /**
   * @param {string | RegExp} name
   * @returns {Promise<Widget>}
   */
  find(name, mustBeClickable = false) {
    return findWidget(() => this.widgets(), name, mustBeClickable);
  }

  /**
   * @param {"pointer" | "key"} type
   * @param {object[]} actions
   */
  async act(type, actions) {
    await this.send("POST", "/actions", { actions: [{ type, id: type, actions }] });
    await this.widgets();
  }

  /** @param {{x: number, y: number}} point */
  async clickAt({ x, y }) {
    await this.act("pointer", [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }]);
    // A slow frame between the press and the release makes it no click at all.
    await eventually("a short press", async () => {
      await this.evaluate(timeNextPress);
      await this.act(
        "pointer",
        ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })),
      );
      return (await this.evaluate(() => Reflect.get(window, "pressMilliseconds"))) < LONGEST_CLICK_MILLISECONDS;
    });
  }

  /** @param {...(string | RegExp)} names */
  async click(...names) {
    for (const name of names) await this.clickAt(await this.find(name, true));
  }

  /** @param {...string} keys held together, in WebDriver's codes */
  press(...keys) {
    const downs = keys.map((value) => ({ type: "keyDown", value }));
    return this.act("key", [...downs, ...keys.toReversed().map((value) => ({ type: "keyUp", value }))]);
  }

  /** @returns {Promise<Buffer>} a PNG */
  async screenshot() {
    return Buffer.from(await this.send("GET", "/screenshot"), "base64");
  }
}
