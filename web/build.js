// Makes the site from the sources and the modules: node web/build.js MODULES SITE
// A file's name holds a hash of its content, so no cache can mix two versions. Only the entry points have none.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { buildSync } from "esbuild";

const [modules, site] = process.argv.slice(2);

/** @type {Record<string, {url: string, integrity: string}>} */
const files = {};

/** @param {string} path from this folder */
const read = (path) => readFileSync(join(import.meta.dirname, path));

/** @type {(name: string, content: string | Uint8Array, hashed?: boolean) => void} */
function publish(name, content, hashed = true) {
  const hash = createHash("sha256").update(content).digest();
  const url = hashed ? `${parse(name).name}.${hash.toString("hex", 0, 6)}${parse(name).ext}` : name;
  writeFileSync(join(site, url), content);
  files[name] = { url, integrity: `sha256-${hash.toString("base64")}` };
}

/** @param {string} path of a text in which `{{name}}` stands for a published file's address */
const fill = (path) => `${read(path)}`.replace(/{{(.+?)}}/g, (_, name) => files[name].url);

/** @param {string} path of a script, which knows the files published so far as FILES */
function bundle(path) {
  return buildSync({
    entryPoints: [join(import.meta.dirname, path)],
    define: { FILES: JSON.stringify(files), "import.meta.url": "location.href" },
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  }).outputFiles[0].contents;
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });

for (const name of ["game.wasm", "engine.wasm", "book.wasm"]) {
  publish(name, readFileSync(join(modules, name)));
}
for (const name of readdirSync(join(import.meta.dirname, "../weights")).filter((file) =>
  file.endsWith(".bin"),
)) {
  publish(name, read(`../weights/${name}`));
}
for (const name of ["icon.svg", "icon.png"]) {
  publish(name, read(`static/${name}`));
}
const licences = {
  Sente: read("../LICENSE"),
  Preact: read("node_modules/preact/LICENSE"),
  idb: read("node_modules/idb/LICENSE"),
  LZ4: readFileSync(join(modules, "LICENSE-LZ4")),
  SQLite: "SQLite is in the public domain.\n",
};
publish(
  "licences.txt",
  Object.entries(licences)
    .map(([name, text]) => `${name}\n\n${text}`)
    .join("\n\n"),
);
publish("page.css", `${read("static/page.css")}${read("pages/board.css")}`);
publish("worker.js", bundle("../bindings/javascript/src/worker.ts"));
publish("book-worker.js", bundle("src/book/worker.ts"));
publish("page.js", bundle("src/main.tsx"));
publish("manifest.json", fill("static/manifest.json"), false);
publish("index.html", fill("static/index.html"), false);
publish("service-worker.js", bundle("src/offline/service-worker.ts"), false);
