// localStorage and sessionStorage. A browser that forbids them throws at the mere mention.

function guarded(area: "localStorage" | "sessionStorage") {
  const attempt = <Value>(use: (storage: Storage) => Value, otherwise: Value) => {
    try {
      return use(window[area]);
    } catch {
      return otherwise;
    }
  };
  return {
    keys: () => attempt((storage) => Object.keys(storage), []),
    get: (key: string) => attempt((storage) => storage.getItem(key), null),
    /** Null if it is missing or no JSON. */
    getJson: (key: string) => attempt<unknown>((storage) => JSON.parse(storage.getItem(key) ?? ""), null),
    /** False if the browser refuses. */
    set: (key: string, text: string) => attempt((storage) => (storage.setItem(key, text), true), false),
    remove: (key: string) => attempt((storage) => storage.removeItem(key), undefined),
  };
}

export const local = guarded("localStorage");
export const perTab = guarded("sessionStorage");
