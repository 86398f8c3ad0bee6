// A worker, as browser.ts and node.ts each make one.
import type { FromWorker, ToWorker } from "./messages";

export interface Thread {
  post(message: ToWorker): void;
  /** Node.js stays alive only for a busy one. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export interface ThreadListener {
  message(message: FromWorker): void;
  error(error: Error): void;
}
