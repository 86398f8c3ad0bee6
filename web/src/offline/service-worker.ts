// Serves one whole version of the site from the cache. A new version takes over only once it is complete.
import { fetchChecked, isOptional, keyOf, load, NAMES, openCache, urlOf } from "./files";

// TypeScript's library for workers cannot be used beside that for pages.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Of the weights and the book, only what has been used.
async function install(): Promise<void> {
  const cache = await openCache();
  for (const name of NAMES) {
    const wanted = !isOptional(name) || (await cache.match(keyOf(name), { ignoreSearch: true }));
    if (wanted && !(await cache.match(keyOf(name)))) {
      await cache.put(keyOf(name), await fetchChecked(name));
    }
  }
}

// Another tab may still run the version before, and need its files.
async function activate(): Promise<void> {
  await self.clients.claim();
  if ((await self.clients.matchAll()).length <= 1) {
    const cache = await openCache();
    const current = NAMES.map(keyOf);
    for (const request of await cache.keys()) {
      if (!current.includes(request.url)) {
        await cache.delete(request);
      }
    }
  }
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => void self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const name = NAMES.find((candidate) => urlOf(candidate) === url);
  if (name) {
    event.respondWith(load(name));
  }
});
