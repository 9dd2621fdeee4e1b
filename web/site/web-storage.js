// Small blobs in local or session storage, as Base64. Both are read and written at once, even while the page closes.

/** What belongs to one tab. */
const TAB = "terra/tab/";

/**
 * @param {string} key
 * @returns {Storage}
 */
function areaOf(key) {
  return key.startsWith(TAB) ? sessionStorage : localStorage;
}

/**
 * @param {string} key
 * @returns {string | null} null too where the browser forbids storage
 */
function textOf(key) {
  try {
    return areaOf(key).getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} prefix
 * @returns {string[]}
 */
export function keys(prefix) {
  try {
    return Object.keys(areaOf(prefix)).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {Uint8Array | undefined}
 */
export function read(key) {
  const text = textOf(key);
  if (text === null) return undefined;
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // The program finds it damaged, says so and sets it aside.
    return new TextEncoder().encode(text);
  }
}

/**
 * What it throws is a phrase for the user.
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function write(key, bytes) {
  const MOST_ARGUMENTS = 8192;
  /** No browser takes more, so there is no need to spell it out first. */
  const MOST_BYTES = 10 * 2 ** 20;
  const NO_ROOM = "the browser has no more room for this site";
  if (bytes.length > MOST_BYTES) throw NO_ROOM;
  let text = "";
  for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS) {
    text += String.fromCharCode(...bytes.subarray(start, start + MOST_ARGUMENTS));
  }
  try {
    areaOf(key).setItem(key, btoa(text));
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw isFull ? NO_ROOM : "the browser does not let this site store anything";
  }
}

/** @param {string} key */
export function remove(key) {
  if (textOf(key) !== null) areaOf(key).removeItem(key);
}
