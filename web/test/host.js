// Serves web/dist on loopback, and runs the native program to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
/** Drawing is done in software here, on a machine that may be busy. */
export const PATIENCE_MILLISECONDS = 120_000;
/** The site must work in a folder too, as on GitHub Pages. */
const FOLDER = "/games/terra/";
/** @type {Record<string, string>} A plain host: it knows nothing of WebAssembly and compresses nothing. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "terra-web-"));

/** What a test may change about the host, until it ends. */
const USUAL = {
  files: DIST,
  /** @type {(name: string) => "answer" | "hang up" | "stall"} */
  treats: () => "answer",
};

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", host.site);
  const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "missing";
  const treatment = host.treats(name);
  if (treatment === "hang up") response.destroy();
  if (treatment !== "answer") return;
  readFile(join(host.files, name)).then(
    (bytes) =>
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

export const host = { site: `http://127.0.0.1:${port}${FOLDER}`, ...USUAL };

afterEach(() => Object.assign(host, USUAL));
after(() => {
  server.close();
  server.closeAllConnections();
  rmSync(scratch, { recursive: true });
});

/** @returns {string} */
export function origin() {
  return new URL(host.site).origin;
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
