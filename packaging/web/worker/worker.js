// The service worker. It keeps one whole release of the site, and serves from that alone. `assemble.mjs` puts `release`
// in front: its version, and the hash of each file.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const family = `orrery ${scope} `; // a host may have several sites
const cacheName = family + release.version;

/**
 * A file that is not this release's, as in the middle of an upload, fails its hash.
 * @param {[string, string]} file
 * @returns {Promise<[URL, Response]>}
 */
async function obtain([path, integrity]) {
    const url = new URL(path.split('/').map(encodeURIComponent).join('/'), scope);
    const neverChanges = path.includes('/');
    const response = (neverChanges && await caches.match(url)) || await fetch(url, { integrity, cache: neverChanges ? 'default' : 'reload' });
    // A copy, since a page cannot be answered with what a host has redirected.
    return [url, new Response(await response.blob(), { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } })];
}

async function install() {
    const files = await Promise.all(Object.entries(release.files).map(obtain));
    await caches.delete(cacheName); // so that a release which comes back counts as the newest
    const cache = await caches.open(cacheName);
    await Promise.all(files.map(([url, response]) => cache.put(url, response)));
    await worker.skipWaiting();
}

/** The release before is kept too, for a page that is still open. */
async function activate() {
    const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
    await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
    const { origin, pathname } = new URL(request.url);
    const url = origin + pathname + (pathname.endsWith('/') ? 'index.html' : '');
    return await caches.match(url, { cacheName }) ?? await caches.match(url) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
    if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
