// The book's files in the browser's private file system. One tab at a time has them.
import { MemoryFile, type SyncFile } from "./files";

const FOLDER = "sente-board-book";
const TEMPORARY = "temporary";
const RETRY_MS = 100;
const RETRIES = 50;

export interface Disk {
  book: SyncFile;
  journal: SyncFile;
  /** Empty files for SQLite to sort in. */
  spares: SyncFile[];
  /** The browser stores no files, so these are in memory. */
  volatile: boolean;
}

const memory: Disk = { book: new MemoryFile(), journal: new MemoryFile(), spares: [], volatile: true };

// There is none without HTTPS, and in some private windows.
const root = (async () => navigator.storage.getDirectory())().catch(() => undefined);

// A worker that was ended lets go of its files a little later than of its lock.
async function open(folder: FileSystemDirectoryHandle, name: string): Promise<SyncFile> {
  const handle = await folder.getFileHandle(name, { create: true });
  for (let tries = 0; ; tries++) {
    try {
      return await (
        handle as unknown as { createSyncAccessHandle(): Promise<SyncFile> }
      ).createSyncAccessHandle();
    } catch (error) {
      if ((error as Error).name !== "NoModificationAllowedError" || tries === RETRIES) {
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export async function withDisk<Value>(spares: number, work: (disk: Disk) => Value): Promise<Value> {
  const top = await root;
  if (!top) {
    return work(memory);
  }
  return navigator.locks.request(FOLDER, async () => {
    const folder = await top.getDirectoryHandle(FOLDER, { create: true });
    const files: SyncFile[] = [];
    try {
      files.push(await open(folder, "book"));
      files.push(await open(folder, "journal"));
      for (let index = 0; index < spares; index++) {
        files.push(await open(await folder.getDirectoryHandle(TEMPORARY, { create: true }), `${index}`));
      }
      return work({ book: files[0], journal: files[1], spares: files.slice(2), volatile: false });
    } finally {
      files.forEach((file) => file.close());
      // Also those of an import that was stopped.
      await folder.removeEntry(TEMPORARY, { recursive: true }).catch(() => undefined);
    }
  });
}
