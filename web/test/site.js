// Serves web/dist on loopback and opens it in Chromium, as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {name: string, clickable: boolean}} Widget */
/** @typedef {typeof window & {terra: import("../site/terra.js").Terra}} Program */

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
/** Drawing is done in software here, on a machine that may be busy. */
const PATIENCE_MILLISECONDS = 120_000;
/** A phone on its side: the fewer pixels, the quicker the tests. */
const VIEWPORT = { width: 640, height: 376 };
export const MIDDLE = { x: VIEWPORT.width / 2, y: VIEWPORT.height / 2 };
/** The site must work in a folder too, as on GitHub Pages. */
const FOLDER = "/games/terra/";
/** @type {Record<string, string>} A plain host: it knows nothing of WebAssembly and compresses nothing. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "terra-web-"));
/** @type {import("playwright-core").Browser} */
let browser;
let site = "";

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", site);
  const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "missing";
  readFile(join(DIST, name)).then(
    (bytes) =>
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
    () => response.writeHead(404).end(),
  );
});

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  site = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${FOLDER}`;
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", onlyLoopback] });
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** @returns {string} */
export function origin() {
  return new URL(site).origin;
}

/**
 * Runs the native program in the scratch folder.
 * @param {string} words
 * @returns {string} its output
 */
export function terra(words) {
  return execFileSync(process.env.TERRA ?? "terra", words.split(" "), { cwd: scratch, encoding: "utf8" });
}

/**
 * @template T
 * @param {string} what
 * @param {() => Promise<T | undefined | null | false>} look
 * @returns {Promise<T>}
 */
export async function eventually(what, look) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

/** A new user's tab. */
export class Visit {
  /** @type {string[]} errors, and requests to other hosts */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.site = site;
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
    const context = await browser.newContext({ viewport: VIEWPORT, permissions, ...options });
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
    const json = await this.page.evaluate(async () => {
      const program = /** @type {Program} */ (window).terra;
      for (let frames = 0; frames < 2; frames++) {
        program.widgets();
        await new Promise(requestAnimationFrame);
      }
      return program.widgets();
    });
    assert.deepEqual(this.complaints, []);
    return JSON.parse(json);
  }

  /**
   * Waits for a widget, and for it to stand still.
   * @param {string | RegExp} name
   * @param {boolean} mustBeClickable
   * @returns {Promise<Widget>}
   */
  async find(name, mustBeClickable = false) {
    /** @type {Widget[]} */
    let shown = [];
    /** @param {Widget} widget */
    const matches = (widget) =>
      (typeof name === "string" ? widget.name === name : name.test(widget.name)) &&
      (widget.clickable || !mustBeClickable);
    const look = async () => {
      const earlier = shown.find(matches);
      shown = await this.widgets();
      const widget = shown.find(matches);
      return (!mustBeClickable || (widget?.x === earlier?.x && widget?.y === earlier?.y)) && widget;
    };
    return eventually(`${name}`, look).catch((error) => {
      throw new Error(`${error.message}; shown: ${shown.map((widget) => widget.name).join(" | ")}`);
    });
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
