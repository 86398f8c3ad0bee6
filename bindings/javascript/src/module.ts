// Loads a WebAssembly module, and lends it what ../core/host.h asks for.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  create(): number;
  allocate(size: number): number;
  release(address: number): void;
  call(module: number, request: number, file: number, fileSize: number): number;
}

/** JavaScript Promise Integration, with which a module can wait for a promise. */
const integration = WebAssembly as unknown as {
  Suspending?: new (wait: () => Promise<boolean>) => WebAssembly.ImportValue;
  promising(call: Exports["call"]): (...parameters: Parameters<Exports["call"]>) => Promise<number>;
};

export const CAN_SUSPEND = integration.Suspending !== undefined;

export interface Listener {
  update?(value: unknown): void;
  /** Resolves to whether the request is withdrawn. Needs CAN_SUSPEND. */
  pause?(): Promise<boolean>;
  /** Further functions for a module to import. */
  lend?(module: Module): WebAssembly.ModuleImports;
}

/** A bad argument, move or record, with the cause as its message. */
export class SenteError extends Error {
  override readonly name = "SenteError";
}

const WASI_NOT_SUPPORTED = 52;

export class Module {
  private exports!: Exports;
  private state = 0;
  private pauses = false;

  static async start(code: WebAssembly.Module, listener: Listener = {}): Promise<Module> {
    const module = new Module();
    const instance = await WebAssembly.instantiate(code, module.imports(listener));
    module.exports = instance.exports as unknown as Exports;
    module.pauses = listener.pause !== undefined;
    module.exports._initialize();
    module.state = module.exports.create();
    return module;
  }

  call<Reply>(request: object, file: Uint8Array = new Uint8Array()): Reply {
    const text = this.copyIn(new TextEncoder().encode(JSON.stringify(request)));
    const bytes = this.copyIn(file);
    return this.finish(this.exports.call(this.state, text, bytes, file.length), text, bytes);
  }

  /** The same, for a module that pauses. */
  async callPausing(request: object): Promise<unknown> {
    if (!this.pauses) {
      return this.call(request);
    }
    const text = this.copyIn(new TextEncoder().encode(JSON.stringify(request)));
    return this.finish(await integration.promising(this.exports.call)(this.state, text, 0, 0), text);
  }

  private finish<Reply>(address: number, ...borrowed: number[]): Reply {
    borrowed.forEach((memory) => this.exports.release(memory));
    const reply = JSON.parse(this.text(address)) as Reply & { error?: string };
    if (reply.error !== undefined) {
      throw new SenteError(reply.error);
    }
    return reply;
  }

  /** A view lasts only until the memory grows. */
  bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }

  text(address: number): string {
    return new TextDecoder().decode(this.bytes(address, this.bytes(address).indexOf(0)));
  }

  private copyIn(bytes: Uint8Array): number {
    const address = this.exports.allocate(bytes.length);
    this.bytes(address).set(bytes);
    return address;
  }

  private decode(charset: number, text: number, length: number, out: number, room: number): number {
    try {
      const decoded = new TextDecoder(this.text(charset)).decode(this.bytes(text, length));
      return new TextEncoder().encodeInto(decoded, this.bytes(out, room)).written;
    } catch {
      return 0;
    }
  }

  private imports(listener: Listener): WebAssembly.Imports {
    const { pause } = listener;
    const unsupported = () => WASI_NOT_SUPPORTED;
    return {
      host: {
        ...listener.lend?.(this),
        now: () => performance.now(),
        decode: this.decode.bind(this),
        update: (json: number) => listener.update?.(JSON.parse(this.text(json))),
        pause: pause && integration.Suspending ? new integration.Suspending(pause) : () => false,
      },
      env: { emscripten_notify_memory_growth: () => undefined },
      wasi_snapshot_preview1: {
        environ_sizes_get: unsupported,
        environ_get: unsupported,
        fd_write: unsupported,
        fd_read: unsupported,
        fd_seek: unsupported,
        fd_close: unsupported,
        proc_exit: () => {
          // Only base/heap.c ends the program.
          throw new Error("out of memory");
        },
      },
    };
  }
}
