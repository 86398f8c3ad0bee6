// The files of this version of the site, and the cache that keeps them for use without a network.

/** web/build.js supplies it. */
declare const FILES: Record<string, { url: string; integrity: string }>;

export const NAMES = Object.keys(FILES);

export const isWeights = (name: string) => name.endsWith(".bin");

/** Loaded only when it is first used. */
export const isOptional = (name: string) => isWeights(name) || name.startsWith("book");

export const urlOf = (name: string) => new URL(FILES[name].url, location.href).href;

/** The content's hash is in the key, so that versions lie side by side and share what has not changed. */
export const keyOf = (name: string) =>
  `${new URL(name, location.href).href}?${encodeURIComponent(FILES[name].integrity)}`;

/** Several copies of the site may share a host. */
export const openCache = async () => caches.open(`sente ${new URL(".", location.href).pathname}`);

/** Refuses a file of another version, or a proxy's page in its place. */
export async function fetchChecked(name: string): Promise<Response> {
  const { url, integrity } = FILES[name];
  return fetch(urlOf(name), { integrity, cache: url === name ? "no-cache" : "default" }).catch(
    (error: Error) => {
      throw new Error(`${name}: ${error.message.replace(/\.$/, "")}`);
    },
  );
}

/** From the cache, or else into it. A cache that is missing or full only costs the download. */
export async function load(name: string): Promise<Response> {
  const cache = await openCache().catch(() => null);
  const kept = await cache?.match(keyOf(name));
  if (kept) {
    return kept;
  }
  const response = await fetchChecked(name);
  await cache?.put(keyOf(name), response.clone()).catch(() => undefined);
  return response;
}
