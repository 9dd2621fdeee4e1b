// Opens the site in Chromium, as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { host, origin, PATIENCE_MILLISECONDS, scratch } from "./host.js";
import { findWidget, widgetsInPage } from "./widgets.js";

export { DIST, eventually, origin, scratch, terra } from "./host.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("./widgets.js").Widget} Widget */
/** @typedef {import("./widgets.js").Program} Program */

/** The smallest window that has the full layout. */
const VIEWPORT = { width: 1024, height: 600 };
/** The fewer pixels, the quicker the tests. */
const PIXEL_RATIO = 0.625;
export const MIDDLE = { x: VIEWPORT.width / 2, y: VIEWPORT.height / 2 };
/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", onlyLoopback] });
});

after(() => browser?.close());

/** A new user's tab. */
export class Visit {
  /** @type {string[]} errors, and requests to other hosts */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.site = host.site;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin()) this.complaints.push(`fetched ${request.url()}`);
    });
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").BrowserContextOptions} options
   * @returns {Promise<Visit>}
   */
  static async begin(test, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const screen = { viewport: VIEWPORT, deviceScaleFactor: options.viewport ? 1 : PIXEL_RATIO };
    const context = await browser.newContext({ ...screen, permissions, ...options });
    const visit = new Visit(await context.newPage());
    test.after(async () => {
      await visit.photograph(test.name);
      await context.close();
    });
    return visit;
  }

  /**
   * Opens the site in another tab of the same user's.
   * @param {string} fragment
   * @returns {Promise<Visit>}
   */
  async anotherTab(fragment = "") {
    const visit = new Visit(await this.page.context().newPage());
    await visit.open(fragment);
    return visit;
  }

  /** @param {string} name */
  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
  }

  /** @param {string} fragment */
  async open(fragment = "") {
    await this.page.goto(this.site + fragment);
    await this.started();
  }

  /** @returns {Promise<string | undefined>} the kind of question that the page asked first, if any */
  async reload() {
    let question;
    /** @param {import("playwright-core").Dialog} dialog */
    const accept = (dialog) => {
      question = dialog.type();
      return dialog.accept();
    };
    this.page.once("dialog", accept);
    await this.page.reload();
    this.page.off("dialog", accept);
    await this.started();
    return question;
  }

  async started() {
    await this.page.waitForSelector("#cover[hidden], #reload:not([hidden])", { state: "attached" });
    assert.ok(await this.page.isHidden("#cover"), (await this.page.textContent("#status")) ?? "");
  }

  /** @returns {Promise<Widget[]>} those of a frame that was drawn after every input so far */
  async widgets() {
    const json = await this.page.evaluate(widgetsInPage);
    assert.deepEqual(this.complaints, []);
    return JSON.parse(json);
  }

  /**
   * Waits for a widget, and for it to stand still.
   * @param {string | RegExp} name
   * @param {boolean} mustBeClickable
   * @returns {Promise<Widget>}
   */
  find(name, mustBeClickable = false) {
    return findWidget(() => this.widgets(), name, mustBeClickable);
  }

  /** @param {...(string | RegExp)} names */
  async click(...names) {
    for (const name of names) await this.clickAt(await this.find(name, true));
  }

  /** @param {Point} point */
  async clickAt({ x, y }) {
    await this.page.mouse.move(x, y);
    await this.widgets();
    await this.page.mouse.click(x, y);
    await this.widgets();
  }

  /** @param {...(string | RegExp)} names */
  async tap(...names) {
    for (const name of names) await this.tapAt(await this.find(name, true));
  }

  /** @param {Point} point */
  async tapAt({ x, y }) {
    await this.page.touchscreen.tap(x, y);
    await this.widgets();
  }

  /** @param {Point[][]} moments where each finger is, from touching down to lifting */
  async stroke(moments) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of moments.entries()) {
      const touchPoints = fingers.map((point, id) => ({ ...point, id }));
      const type = fingers.length === moments[index - 1]?.length ? "touchMove" : "touchStart";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.widgets();
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.widgets();
  }

  /** @param {string} text */
  async type(text) {
    await this.page.keyboard.type(text);
    await this.widgets();
  }

  /** @param {string} name a file in the scratch folder */
  async pick(name) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Open a file")]);
    await picker.setFiles(join(scratch, name));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async drop(name, text) {
    writeFileSync(join(scratch, name), text);
    const mouse = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [join(scratch, name)], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await mouse.send("Input.dispatchDragEvent", { type, data, ...MIDDLE });
    }
  }

  /**
   * Saves the download that `act` causes into the scratch folder.
   * @param {() => Promise<void>} act
   * @returns {Promise<string>} its name
   */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const name = download.suggestedFilename().replaceAll(" ", "-");
    await download.saveAs(join(scratch, name));
    return name;
  }
}
