// What the page does for the program, which declares these functions in src/platform/web/host.rs.

export { download, pickFile, watchFiles } from "./files.js";
export { claimKeys } from "./keys.js";
export { isTouchScreen } from "./screen.js";
export { playSound } from "./sound.js";
export { addDraft, draftNames, firstLine, hasBlob, loadBlob, moveBlob, removeBlob, saveBlob } from "./storage.js";

/** @type {(() => void)[]} */
const waiting = [];
// Unlike a timer, a message to oneself is neither delayed nor slowed down in a hidden tab.
const channel = new MessageChannel();
channel.port1.onmessage = () => waiting.shift()?.();

/** @param {() => void} work */
export function later(work) {
  waiting.push(work);
  channel.port2.postMessage(null);
}

/** @returns {string} this page's address, without a link's fragment */
export function site() {
  return location.origin + location.pathname;
}

/** @param {(address: string) => void} open */
export function watchLinks(open) {
  const follow = () => {
    const address = location.href;
    if (!location.hash) return;
    // Without the fragment, a reload goes on with the game instead of starting it again.
    history.replaceState(null, "", location.pathname + location.search);
    open(address);
  };
  addEventListener("hashchange", follow);
  follow();
}

/** @returns {boolean} */
export function isFullScreen() {
  return Boolean(document.fullscreenElement);
}

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
  if (wanted === isFullScreen()) return;
  // A browser may refuse, and the program then sees that nothing changed.
  (wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
}

/**
 * A site that is served over plain HTTP has no `navigator.clipboard`.
 * @param {string} text
 */
export function copyWithoutClipboardApi(text) {
  if (navigator.clipboard) return;
  later(() => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    field.focus({ preventScroll: true });
    field.select();
    document.execCommand("copy");
    field.remove();
    focused?.focus();
  });
}

/** @param {string} reason */
export function crashed(reason) {
  document.dispatchEvent(new CustomEvent("terra-crashed", { detail: reason, bubbles: true }));
}
