// The files of one request, as ../../book/host.h has the module see them.
import type { Module } from "sente-gomoku/module";
import { MemoryFile, type SyncFile } from "./files";

const [DONE, FAILED, FULL] = [0, 1, 2];

export const isFull = (error: unknown) => (error as Error).name === "QuotaExceededError";

export class Mount {
  /** Whether a write found no room. */
  full = false;
  delivered = new Blob();
  /** By handle: the named ones first. */
  private readonly files: SyncFile[];
  private readonly names: string[];

  constructor(
    named: Record<string, SyncFile>,
    private readonly spares: SyncFile[] = [],
  ) {
    this.names = Object.keys(named);
    this.files = Object.values(named);
  }

  /** For a module that outlasts its mounts. */
  static imports(module: Module, current: () => Mount): WebAssembly.ModuleImports {
    const file = (handle: number) => current().files[handle];
    const ask = (question: () => number) => {
      try {
        return question();
      } catch {
        return -1;
      }
    };
    return {
      file_open: (name: number) => current().open(name ? module.text(name) : null),
      file_close: (handle: number) => current().close(handle),
      file_size: (handle: number) => ask(() => file(handle).getSize()),
      file_read: (handle: number, bytes: number, length: number, at: number) =>
        ask(() => file(handle).read(module.bytes(bytes, length), { at })),
      file_write: (handle: number, bytes: number, length: number, at: number) =>
        current().change(() => file(handle).write(module.bytes(bytes, length), { at }) === length),
      file_truncate: (handle: number, size: number) => current().change(() => file(handle).truncate(size)),
      file_flush: (handle: number) => current().change(() => file(handle).flush()),
      deliver(bytes: number, length: number) {
        current().delivered = new Blob([module.bytes(bytes, length) as Uint8Array<ArrayBuffer>]);
      },
    };
  }

  private open(name: string | null): number {
    if (name !== null) {
      return this.names.indexOf(name);
    }
    const handle = this.files.push(this.spares.pop() ?? new MemoryFile()) - 1;
    this.change(() => this.files[handle].truncate(0));
    return handle;
  }

  private close(handle: number): void {
    if (handle >= this.names.length) {
      this.change(() => this.files[handle].truncate(0));
      this.spares.push(this.files[handle]);
    }
  }

  // Some browsers tell of a full disk by writing less than they were given.
  private change(write: () => boolean | void): number {
    try {
      if (write() !== false) {
        return DONE;
      }
    } catch (error) {
      if (!isFull(error)) {
        return FAILED;
      }
    }
    this.full = true;
    return FULL;
  }
}
