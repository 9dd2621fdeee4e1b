// Keeps the user's work when the page is hidden or closed, when the program fails, and when the graphics are lost.

import { draftsSettled, secureDrafts } from "./storage.js";

const MOST_RESTARTS = 2;
/** Graphics that have lasted this long end a row of restarts. */
const STEADY_MILLISECONDS = 60_000;

/** How many times in a row the page has reloaded itself. The history's state outlasts a reload, and needs no storage. */
export const restarts = Number(history.state?.restarts ?? 0);
history.replaceState(null, "");

/**
 * @param {import("./terra.js").Terra} terra
 * @param {HTMLCanvasElement} canvas
 * @param {{stop: (reason: string) => void, hasStopped: () => boolean}} cover
 */
export function guardWork(terra, canvas, cover) {
  const started = performance.now();
  /** @returns {boolean} whether all is stored */
  const save = () => {
    try {
      terra.save();
    } catch {
      // A program that has failed may fail again. Its earlier drafts are still to be secured.
    }
    return secureDrafts();
  };
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    if (!save() && !cover.hasStopped() && terra.hasUnsavedWork()) event.preventDefault();
  });

  const onCrash = (/** @type {Event} */ event) => {
    // This is called from inside the program, which must unwind first.
    setTimeout(save);
    // The renderer may stumble over lost graphics before the browser reports them.
    if (canvas.getContext("webgl2")?.isContextLost()) event.stopImmediatePropagation();
  };
  addEventListener("terra-crashed", onCrash, { capture: true });

  canvas.addEventListener("webglcontextlost", async () => {
    save();
    const earlier = performance.now() - started < STEADY_MILLISECONDS ? restarts : 0;
    if (earlier >= MOST_RESTARTS) {
      cover.stop("The browser keeps taking the graphics away from Terra. Close other tabs, then reload to go on.");
      return;
    }
    cover.stop("The browser has taken the graphics away. Terra is starting again…");
    await draftsSettled();
    await visible();
    history.replaceState({ restarts: earlier + 1 }, "");
    location.reload();
  });
}

/**
 * A phone takes the graphics from a page in the background, and would do so again.
 * @returns {Promise<void>}
 */
async function visible() {
  while (document.hidden) {
    await new Promise((changed) => document.addEventListener("visibilitychange", changed, { once: true }));
  }
}
