// The page's end of the service worker.
import { isWeights, keyOf, load, NAMES, openCache } from "./files";

export class Installation {
  /** Whether a later version than this page is ready. */
  outdated = false;
  /** Whether the weights of every rule are kept. */
  weights: "some" | "loading" | "failed" | "all" = "some";
  private registration: ServiceWorkerRegistration | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Without HTTPS, or in some private windows, there is no service worker. */
  get available(): boolean {
    return this.registration !== undefined;
  }

  async start(): Promise<void> {
    const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
    if (!registration) {
      return;
    }
    const look = () => {
      this.outdated ||= Boolean(registration.waiting && registration.active);
      this.onChange();
    };
    const watch = () => registration.installing?.addEventListener("statechange", look);
    this.registration = registration;
    registration.addEventListener("updatefound", watch);
    watch();
    const cache = await openCache();
    const kept = await Promise.all(NAMES.filter(isWeights).map((name) => cache.match(keyOf(name))));
    this.weights = kept.every(Boolean) ? "all" : "some";
    look();
  }

  update(): void {
    const waiting = this.registration?.waiting;
    if (waiting) {
      waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
      waiting.postMessage("take over");
    } else {
      location.reload();
    }
  }

  async keepEveryRule(): Promise<void> {
    this.weights = "loading";
    this.onChange();
    const cache = await openCache();
    const keep = (name: string) =>
      load(name).then(
        () => cache.match(keyOf(name)),
        () => undefined,
      );
    this.weights = (await Promise.all(NAMES.filter(isWeights).map(keep))).every(Boolean) ? "all" : "failed";
    this.onChange();
  }
}
