// Loads Terra, shows how far that is, and says plainly why if it cannot run.
// It is a classic script because a module would not even start on a page that is opened from a disk.

(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("terra"));
  const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
  const status = /** @type {HTMLElement} */ (document.getElementById("status"));
  const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const reload = /** @type {HTMLButtonElement} */ (document.getElementById("reload"));

  /** A module whose one function has a local of the vector type. */
  const VECTOR_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];
  const GZIP_FIRST_BYTE = 0x1f;

  /** @returns {string | undefined} why Terra cannot run here */
  function obstacle() {
    if (location.protocol === "file:") {
      return "Terra cannot start from a file on your disk. Put this folder on a web server and open it from there.";
    }
    if (typeof WebAssembly !== "object") {
      return "Terra needs WebAssembly, which this browser lacks or has switched off.";
    }
    if (!WebAssembly.validate(new Uint8Array(VECTOR_MODULE)) || typeof DecompressionStream !== "function") {
      return "This browser is too old for Terra. Please try one from 2023 or later.";
    }
    const graphics = document.createElement("canvas").getContext("webgl2");
    if (!graphics) {
      return "Terra needs WebGL2, which this browser lacks or has switched off. Try switching on graphics acceleration in its settings.";
    }
    graphics.getExtension("WEBGL_lose_context")?.loseContext();
    return undefined;
  }

  /**
   * Only the first reason is shown: later ones follow from it.
   * @param {string} reason
   */
  function stop(reason) {
    if (!reload.hidden) return;
    status.textContent = reason;
    status.setAttribute("role", "alert");
    progress.hidden = true;
    reload.hidden = false;
    cover.hidden = false;
  }

  /**
   * The program is stored packed, since many hosts do not compress WebAssembly. Others unpack it on the way.
   * @returns {Promise<ArrayBuffer>}
   */
  async function download() {
    const response = await fetch(new URL("terra.wasm.gz", script.src));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    let received = 0;
    let isPacked = true;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (received === 0) isPacked = part.value[0] === GZIP_FIRST_BYTE;
      chunks.push(part.value);
      received += part.value.length;
      progress.value = received / Number(isPacked ? script.dataset.packedBytes : script.dataset.bytes);
      status.textContent = `Loading… ${Math.round(100 * progress.value)}%`;
    }
    const bytes = new Blob(chunks).stream();
    return new Response(isPacked ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes).arrayBuffer();
  }

  /** Has the browser keep the site for when there is no network. Only a site with HTTPS may ask. */
  function keepOffline() {
    // Terra runs just as well where the browser refuses, as in a private window.
    navigator.serviceWorker?.register("offline.js").catch(() => {});
    // Otherwise a browser that is short of room may delete the drafts. Some would ask the user, were it not installed.
    if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.().catch(() => {});
  }

  async function start() {
    progress.hidden = false;
    status.textContent = "Loading…";
    const downloads = Promise.all([
      import("./terra.js"),
      import("./storage.js"),
      import("./guard.js"),
      import("./screen.js"),
      download(),
    ]);
    const [program, storage, guard, screen, bytes] = await downloads.catch((error) => {
      stop(`Terra could not be downloaded (${error.message}). Check your connection and reload.`);
      throw error;
    });
    status.textContent = "Starting…";
    await program.default({ module_or_path: bytes });
    await storage.openStorage();
    screen.correctEmulatedPixels();
    const terra = await program.Terra.start(canvas, guard.restarts > 0);
    guard.guardWork(terra, canvas, { stop, hasStopped: () => !reload.hidden });
    screen.keepCaretAboveKeyboard(stage);
    Object.assign(window, { terra });
    cover.hidden = reload.hidden;
    canvas.focus();
    keepOffline();
  }

  reload.addEventListener("click", () => location.reload());
  addEventListener("terra-crashed", (event) => {
    stop(
      `Terra has stopped on an error. Reload to go on where you were. (${/** @type {CustomEvent} */ (event).detail})`,
    );
  });
  const reason = obstacle();
  if (reason) stop(reason);
  else start().catch((error) => stop(`Terra could not start: ${error?.message ?? error}`));
})();
