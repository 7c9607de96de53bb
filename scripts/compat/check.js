/**
 * Checks every page's code against the oldest supported browsers. Run it from the root.
 * Biome's useBaseline cannot do this: it reads only CSS, and misses nesting and light-dark().
 */

import { readdirSync, readFileSync } from "node:fs";
import { gapsIn } from "./gaps.js";

const OLDEST = { chrome: "117", edge: "117", firefox: "128", safari: "16.4", safari_ios: "16.4" };
const FOLDERS = ["accounts/templates", "frontend/static", "frontend/templates"];

const gaps = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
)
  .filter((path) => /\.(css|html|js)$/.test(path))
  .flatMap((path) => gapsIn(path, readFileSync(path, "utf8"), OLDEST));
for (const gap of gaps) console.error(gap);
process.exitCode = gaps.length ? 1 : 0;
