// The program's blobs. Drafts may be large, and lie in IndexedDB; the rest lie in local or session storage.
//
// The program reads without waiting, so the drafts are mirrored in memory. A draft never changes under its key, which
// makes it safe to keep one in local storage too: when the page closes before IndexedDB has it, or IndexedDB fails.

import * as database from "./database.js";
import * as webStorage from "./web-storage.js";

const DRAFTS = "terra/drafts/";
const LINE_FEED = 10;

/** @type {Map<string, Uint8Array>} what IndexedDB holds */
let mirror = new Map();
/** @type {Map<string, Uint8Array>} what is on its way there */
const unconfirmed = new Map();
/** @type {Promise<unknown>} ends when every draft so far is stored, or has failed */
let writing = Promise.resolve();
const otherTabs = new BroadcastChannel("terra-drafts");

/** @returns {Promise<void>} */
async function refreshMirror() {
  mirror = await database.readAll(mirror).catch(() => mirror);
}

function announceChange() {
  otherTabs.postMessage(null);
  refreshMirror();
}

/**
 * Must end before the program starts.
 * @returns {Promise<void>}
 */
export async function openStorage() {
  otherTabs.onmessage = refreshMirror;
  for (const key of webStorage.keys(DRAFTS)) {
    const bytes = webStorage.read(key);
    if (bytes) await moveToDatabase(key, bytes, []).catch(() => {});
  }
  await refreshMirror();
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 * @param {string[]} replaced
 * @returns {Promise<void>}
 */
async function moveToDatabase(key, bytes, replaced) {
  await database.put(key, bytes, replaced);
  mirror.set(key, bytes);
  webStorage.remove(key);
  announceChange();
}

/**
 * @param {string} key
 * @param {Uint8Array} lent the program's own memory
 * @param {string[]} replaced removed once the draft is stored
 * @param {(failure?: string) => void} done
 */
export function addDraft(key, lent, replaced, done) {
  const bytes = lent.slice();
  unconfirmed.set(key, bytes);
  const written = moveToDatabase(key, bytes, replaced)
    .catch(() => webStorage.write(key, bytes))
    .then(() => replaced.forEach(removeBlob))
    .finally(() => unconfirmed.delete(key))
    .then(() => done(), done);
  writing = Promise.allSettled([writing, written]).then(() => {});
}

/** @returns {Promise<unknown>} */
export function draftsSettled() {
  return writing;
}

/**
 * Call when the page may never run again.
 * @returns {boolean} whether every draft is now stored
 */
export function secureDrafts() {
  let areAllStored = true;
  for (const [key, bytes] of unconfirmed) {
    try {
      webStorage.write(key, bytes);
    } catch {
      areAllStored = false;
    }
  }
  return areAllStored;
}

/** @returns {string[]} */
export function draftNames() {
  const keys = new Set([...mirror.keys(), ...unconfirmed.keys(), ...webStorage.keys(DRAFTS)]);
  return [...keys].map((key) => key.slice(DRAFTS.length));
}

/**
 * @param {string} key
 * @returns {Uint8Array | undefined}
 */
export function loadBlob(key) {
  return unconfirmed.get(key) ?? mirror.get(key) ?? webStorage.read(key);
}

/**
 * @param {string} key
 * @returns {boolean}
 */
export function hasBlob(key) {
  return loadBlob(key) !== undefined;
}

/**
 * @param {string} key
 * @param {number} mostBytes
 * @returns {Uint8Array}
 */
export function firstLine(key, mostBytes) {
  const start = loadBlob(key)?.subarray(0, mostBytes) ?? new Uint8Array();
  const end = start.indexOf(LINE_FEED);
  return end < 0 ? start : start.subarray(0, end);
}

/** For all but drafts. What it throws is a phrase for the user. */
export const saveBlob = webStorage.write;

/**
 * @param {string} key
 * @param {string} newKey
 */
export function moveBlob(key, newKey) {
  const bytes = loadBlob(key) ?? new Uint8Array();
  if (key.startsWith(DRAFTS)) {
    addDraft(newKey, bytes, [key], () => {});
    return;
  }
  // The old one goes first, since there may be no room for both.
  webStorage.remove(key);
  try {
    webStorage.write(newKey, bytes);
  } catch (failure) {
    webStorage.write(key, bytes);
    throw failure;
  }
}

/** @param {string} key */
export function removeBlob(key) {
  webStorage.remove(key);
  if (!key.startsWith(DRAFTS)) return;
  mirror.delete(key);
  unconfirmed.delete(key);
  database.remove(key).then(announceChange, () => {});
}
