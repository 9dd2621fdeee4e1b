// The service worker, which keeps one whole release of the site for when there is no network.
//
// The page comes from the network if that answers, so a reload brings a new release at once. That page names a new
// folder, and installs a new worker. The old release is dropped only when all of the new one is kept.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `web/build` fills these in.
const FOLDER = "@APP@";
const FILES = "@FILES@".split(" ");

const PAGE = worker.registration.scope;
/** Another copy of Terra on the same host shares the caches, and has another scope. */
const CACHE_PREFIX = `terra ${PAGE} `;
const CACHE = CACHE_PREFIX + FOLDER;
/** A network that takes longer than this over the page is as good as none. */
const PATIENCE_MILLISECONDS = 3000;

async function keepRelease() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(FOLDER)) throw new Error("the host has another release");
  const cache = await caches.open(CACHE);
  // What is in the folder never changes, so the browser's copy spares a second download.
  await cache.addAll(FILES.map((name) => new Request(`${FOLDER}/${name}`, { cache: "force-cache" })));
  await cache.put(PAGE, new Response(await page.blob()));
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * @param {RequestInfo} request
 * @returns {Promise<Response | undefined>}
 */
function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function newestPage(request) {
  const fallback = await kept(PAGE);
  // Past the browser's own copy, which may name a folder that is gone.
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!fallback) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, fallback));
  const response = await Promise.race([fresh.catch(() => fallback), late]);
  return response.status < 400 ? response : fallback;
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== "GET") return;
  if (address === PAGE || address === `${PAGE}index.html`) {
    event.respondWith(newestPage(request));
  } else if (address.startsWith(`${PAGE}${FOLDER}/`)) {
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
  }
});
