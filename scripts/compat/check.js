/** Checks every page's code against the browserslist in package.json. Run it from the root. */

import { readdirSync, readFileSync } from "node:fs";
import { gapsIn } from "./gaps.js";
import { oldestIn } from "./support.js";

const FOLDERS = ["accounts/templates", "frontend/static", "frontend/templates"];

/** @type {(folder: string) => string[]} */
const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );

const releases = oldestIn(JSON.parse(readFileSync("package.json", "utf8")).browserslist);
const gaps = FOLDERS.flatMap(filesIn)
  .filter((path) => /\.(css|html|js)$/.test(path))
  .flatMap((path) => gapsIn(path, readFileSync(path, "utf8"), releases));
for (const gap of gaps) console.error(gap);
process.exitCode = gaps.length ? 1 : 0;
