// Blobs in local storage, as Base64. What is thrown is a phrase for the user.

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    throw error instanceof DOMException && error.name === "QuotaExceededError"
      ? "the browser has no more room for this site; save to a file instead"
      : "the browser does not let this site store anything";
  }
}

/**
 * @param {string} key
 * @returns {boolean}
 */
export function hasBlob(key) {
  try {
    return localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {Uint8Array | undefined}
 */
export function loadBlob(key) {
  if (!hasBlob(key)) return undefined;
  const text = localStorage.getItem(key) ?? "";
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // The program finds it damaged, says so and sets it aside.
    return new TextEncoder().encode(text);
  }
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function saveBlob(key, bytes) {
  const MOST_ARGUMENTS = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS) {
    text += String.fromCharCode(...bytes.subarray(start, start + MOST_ARGUMENTS));
  }
  withStorage((storage) => storage.setItem(key, btoa(text)));
}

/**
 * @param {string} key
 * @param {string} newKey
 */
export function moveBlob(key, newKey) {
  withStorage((storage) => storage.setItem(newKey, storage.getItem(key) ?? ""));
  removeBlob(key);
}

/** @param {string} key */
export function removeBlob(key) {
  if (hasBlob(key)) localStorage.removeItem(key);
}
