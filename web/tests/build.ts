import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const BUILD = process.env.SENTE_BUILD ?? join(ROOT, "build");
export const SITE = join(BUILD, "web");
