/**
 * Keeps one release's two offline pages, with all that they load, and answers with them when the
 * site cannot be reached. It keeps nothing else, so nothing in its cache is personal or secret.
 *
 * frontend/views/offline.py sets `release`, and then runs this.
 *
 * @typedef {{url: string, integrity: string}} KeptPage
 * @typedef {{name: string, home: KeptPage, table: KeptPage, files: string[]}} Release
 */

const worker = /** @type {ServiceWorkerGlobalScope & {release: Release}} */ (
  /** @type {unknown} */ (self)
);
const { release } = worker;

const PREFIX = "spider-";
const CACHE = PREFIX + release.name;
const TABLE = /^\/games\/[^/]+\/$/;
/** A browser may stop a worker in the middle of a long download. */
const LEFT_ALONE = /^\/(api|admin)\/|\/download\/$/;
/** A weak signal often neither answers nor fails. */
const PATIENCE_MS = 5000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET" || LEFT_ALONE.test(pathname)) return;
  if (request.mode === "navigate") event.respondWith(open(request));
  else if (release.files.includes(pathname)) event.respondWith(kept(pathname));
});

/** All or nothing, so a page and its scripts always come from one release. */
async function install() {
  const pages = [release.home, release.table].map(
    ({ url, integrity }) => new Request(url, { integrity }),
  );
  await (await caches.open(CACHE)).addAll([...pages, ...release.files]);
  await worker.skipWaiting();
}

/** An open page has already loaded all of its scripts, and unsent moves are not kept here. */
async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * `?local` asks for the browser's own copy of a game. `?wait` asks for the server's page, however
 * slow it is.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function open(request) {
  const { pathname, searchParams } = new URL(request.url);
  const isTable = TABLE.test(pathname);
  const standIn = () => kept(isTable ? release.table.url : release.home.url);
  if (isTable && searchParams.has("local")) return standIn();

  const answer = fetch(request).catch(() => null);
  if (!isTable && pathname !== "/") return (await answer) ?? standIn();
  /** @type {Promise<null>} */
  const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await (searchParams.has("wait") ? answer : Promise.race([answer, givingUp]));
  // A proxy answers from 502 up for a site that is down.
  return response && response.status < 502 ? response : standIn();
}

/** @param {string} url */
async function kept(url) {
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(url);
}
