// Files that can be read and written without waiting, as SQLite must. Only a worker has them.

/** A part of FileSystemSyncAccessHandle, which TypeScript's library for pages lacks. */
export interface SyncFile {
  getSize(): number;
  read(bytes: Uint8Array, options: { at: number }): number;
  write(bytes: Uint8Array, options: { at: number }): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}

type Readable = Pick<SyncFile, "getSize" | "read">;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const BLOCK = 16 << 10;
const BLOB_PART = 16 << 20;

/** What is written stays in memory, over a file that is only read. */
export class MemoryFile implements SyncFile {
  private readonly blocks = new Map<number, Uint8Array>();
  private size: number;
  /** How much of the base has not been cut off. */
  private baseSize: number;

  constructor(private readonly base?: Readable) {
    this.size = this.baseSize = base?.getSize() ?? 0;
  }

  getSize(): number {
    return this.size;
  }

  read(bytes: Uint8Array, { at }: { at: number }): number {
    const wanted = bytes.subarray(0, Math.max(0, this.size - at));
    this.readBase(wanted, at);
    this.eachPart(wanted, at, (part, index, offset) => {
      part.set(this.blocks.get(index)?.subarray(offset, offset + part.length) ?? []);
    });
    return wanted.length;
  }

  write(bytes: Uint8Array, { at }: { at: number }): number {
    this.eachPart(bytes, at, (part, index, offset) => {
      const block = this.blocks.get(index) ?? this.readBase(new Uint8Array(BLOCK), index * BLOCK);
      block.set(part, offset);
      this.blocks.set(index, block);
    });
    this.size = Math.max(this.size, at + bytes.length);
    return bytes.length;
  }

  truncate(size: number): void {
    for (const [index, block] of this.blocks) {
      if (index * BLOCK >= size) {
        this.blocks.delete(index);
      } else {
        block.fill(0, size - index * BLOCK);
      }
    }
    this.size = size;
    this.baseSize = Math.min(this.baseSize, size);
  }

  flush(): void {}

  close(): void {}

  private readBase(bytes: Uint8Array, at: number): Uint8Array {
    const within = bytes.subarray(0, Math.max(0, this.baseSize - at));
    return bytes.fill(0, within.length > 0 ? this.base?.read(within, { at }) : 0);
  }

  private eachPart(
    bytes: Uint8Array,
    at: number,
    use: (part: Uint8Array, index: number, offset: number) => void,
  ) {
    for (let done = 0; done < bytes.length;) {
      const offset = (at + done) % BLOCK;
      const part = bytes.subarray(done, done + BLOCK - offset);
      use(part, Math.floor((at + done) / BLOCK), offset);
      done += part.length;
    }
  }
}

/** Reads it piece by piece, however large it is. */
export function fromBlob(blob: Blob): SyncFile {
  return new MemoryFile({
    getSize: () => blob.size,
    read(bytes, { at }) {
      const piece = new FileReaderSync().readAsArrayBuffer(blob.slice(at, at + bytes.length));
      bytes.set(new Uint8Array(piece));
      return piece.byteLength;
    },
  });
}

export function toBlob(file: Readable): Blob {
  const parts = [];
  for (let at = 0; at < file.getSize(); at += BLOB_PART) {
    const bytes = new Uint8Array(Math.min(BLOB_PART, file.getSize() - at));
    parts.push(new Blob([bytes.subarray(0, file.read(bytes, { at }))]));
  }
  return new Blob(parts);
}
