// Serves a folder on localhost, as plainly as any static host: node web/serve.js FOLDER PORT [PREFIX]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string | undefined>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

const [folder, port, prefix = "/"] = process.argv.slice(2);

const server = createServer(async (request, response) => {
  const path = (request.url ?? "").split("?")[0];
  const name = path.slice(prefix.length) || "index.html";
  // The site has no folders, so no name can lead out of it.
  const allowed = path.startsWith(prefix) && /^\w[\w.-]*$/.test(name);
  const content = allowed ? await readFile(join(folder, name)).catch(() => null) : null;
  if (content) {
    response
      .writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" })
      .end(content);
  } else {
    response.writeHead(404).end("Not found\n");
  }
});

server.on("error", (error) => {
  console.error(`Cannot serve on port ${port}: ${error.message}. Choose another with PORT=.`);
  process.exit(1);
});
server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Sente is at http://localhost:${address.port}${prefix}`);
});
