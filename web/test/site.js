// Serves web/dist on loopback and opens it in Chromium, as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{name: string, x: number, y: number, clickable: boolean}} Widget */
/** @typedef {{terra: import("../site/terra.js").Terra}} Program */

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
/** Drawing is done in software here, on a machine that may be busy. */
const PATIENCE_MILLISECONDS = 120_000;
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
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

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
      if (new URL(request.url()).origin !== new URL(site).origin) this.complaints.push(`fetched ${request.url()}`);
    });
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").BrowserContextOptions} options
   * @returns {Promise<Visit>}
   */
  static async begin(test, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1024, height: 600 }, permissions, ...options });
    const visit = new Visit(await context.newPage());
    test.after(async () => {
      await visit.photograph(test.name);
      await context.close();
    });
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

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.page.waitForSelector("#cover[hidden], #reload:not([hidden])", { state: "attached" });
    assert.ok(await this.page.isHidden("#cover"), (await this.page.textContent("#status")) ?? "");
  }

  /** @returns {Promise<Widget[]>} those of a frame that was drawn after every input so far */
  async widgets() {
    const json = await this.page.evaluate(async () => {
      const program = /** @type {Program & typeof window} */ (window).terra;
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
    for (const name of names) {
      const { x, y } = await this.find(name, true);
      await this.clickAt(x, y);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async clickAt(x, y) {
    await this.page.mouse.move(x, y);
    await this.widgets();
    await this.page.mouse.click(x, y);
    await this.widgets();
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
