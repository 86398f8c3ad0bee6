// Runs book.wasm on the stored book. The page sends one request at a time.
import { Module } from "sente-gomoku/module";
import { withDisk, type Disk } from "./disk";
import { fromBlob, MemoryFile, toBlob } from "./files";
import { EDITS_AT_ONCE, type Edit, type FromWorker, type Request, type ToWorker } from "./messages";
import { isFull, Mount } from "./mount";

// An import sorts in temporary files. Any more than these are in memory.
const SPARE_FILES = 6;

let kept: Module | null = null;
let mount = new Mount({});

function send(message: FromWorker): void {
  postMessage(message);
}

function applyEdits(module: Module, edits: Edit[]): object {
  for (let done = 0; done < edits.length; done += EDITS_AT_ONCE) {
    module.call({ do: "edit", edits: edits.slice(done, done + EDITS_AT_ONCE) });
  }
  return {};
}

function run(module: Module, request: Exclude<Request, { do: "clear" }>): object {
  if (request.do === "edit") {
    return applyEdits(module, request.edits);
  }
  if (request.do === "import") {
    return module.call({ ...request, name: request.file.name });
  }
  applyEdits(module, request.unstored);
  const isCopy = request.do === "export" && request.format === "book";
  return isCopy ? { notes: [] } : module.call({ ...request, unstored: null });
}

function answer(module: Module, request: Request, disk: Disk): object {
  if (request.do === "clear") {
    // In this order, a kill cannot leave half a book with no journal.
    disk.book.truncate(0);
    disk.journal.truncate(0);
    return {};
  }
  // Reading must work on a full disk, so what it writes stays in memory: unstored edits, or a new book's tables.
  const shields = "unstored" in request && (request.unstored.length > 0 || disk.book.getSize() === 0);
  const [book, journal] = [disk.book, disk.journal].map((file) => (shields ? new MemoryFile(file) : file));
  const chosen = "file" in request && { "the file": fromBlob(request.file) };
  mount = new Mount({ "the book": book, "the book-journal": journal, ...chosen }, [...disk.spares]);
  module.call({ do: "open" });
  const reply = run(module, request);
  module.call({ do: "close" });
  return request.do === "export"
    ? { ...reply, content: request.format === "book" ? toBlob(book) : mount.delivered }
    : reply;
}

onmessage = async ({ data: { code, request } }: MessageEvent<ToWorker>) => {
  mount = new Mount({});
  try {
    const module =
      kept ??
      (await Module.start(code, {
        update: (progress) => send({ progress } as FromWorker),
        lend: (borrower) => Mount.imports(borrower, () => mount),
      }));
    // After a failure it is dropped, and the journal undoes whatever it had begun.
    kept = null;
    const message = await withDisk(request.do === "import" ? SPARE_FILES : 0, (disk) => ({
      reply: answer(module, request, disk),
      volatile: disk.volatile,
    }));
    // A module's memory never shrinks.
    kept = request.do === "import" || request.do === "export" ? null : module;
    send(message);
  } catch (error) {
    send({ failure: { cause: (error as Error).message, full: mount.full || isFull(error) } });
  }
};
