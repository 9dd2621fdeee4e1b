// Large blobs in IndexedDB.

const STORE = "blobs";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @returns {Promise<IDBDatabase>} */
function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("terra", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // The browser closes it when the user clears the site's data.
      request.result.onclose = () => {
        opening = undefined;
      };
      resolve(request.result);
    };
  });
  return opening;
}

/**
 * All that `use` asks for happens, or none of it. Transactions take effect in the order of the calls.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => void} use
 * @returns {Promise<void>}
 */
async function transact(mode, use) {
  const transaction = (await database()).transaction(STORE, mode);
  use(transaction.objectStore(STORE));
  // Otherwise it would wait for this page to answer, which a closing page never does.
  if (mode === "readwrite") transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 * @param {string[]} replaced
 * @returns {Promise<void>}
 */
export function put(key, bytes, replaced) {
  return transact("readwrite", (store) => {
    for (const old of replaced) store.delete(old);
    store.put(bytes, key);
  });
}

/**
 * @param {string} key
 * @returns {Promise<void>}
 */
export function remove(key) {
  return transact("readwrite", (store) => store.delete(key));
}

/**
 * @param {Map<string, Uint8Array>} known blobs never change, so these are not read again
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function readAll(known) {
  /** @type {Map<string, Uint8Array>} */
  const all = new Map();
  await transact("readonly", (store) => {
    const keys = store.getAllKeys();
    keys.onsuccess = () => {
      for (const key of keys.result.map(String)) {
        const bytes = known.get(key);
        if (bytes) {
          all.set(key, bytes);
        } else {
          const read = store.get(key);
          read.onsuccess = () => all.set(key, read.result);
        }
      }
    };
  });
  return all;
}
