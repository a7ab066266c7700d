/**
 * Fails when the folders of a source tree import each other in a circle: `node circles.js src`.
 * A file at the top counts as a folder of its own. Types, styles and lazy imports all count.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";

const IMPORT = /\b(?:from|import)\s*\(?\s*"(\.[^"]+)"/g;

const folderOf = (path) => path.split("/")[0].replace(/\.tsx?$/, "");

/** For each folder, the folders that it imports, each with one import as evidence. */
function importsIn(root) {
  const graph = new Map();
  for (const found of readdirSync(root, { recursive: true }).sort()) {
    if (!/\.(tsx?|css)$/.test(found)) continue;
    const file = found.replaceAll(sep, "/");
    const from = folderOf(file);
    if (!graph.has(from)) graph.set(from, new Map());
    for (const [, target] of readFileSync(join(root, file), "utf8").matchAll(IMPORT)) {
      const to = folderOf(posix.join(posix.dirname(file), target));
      if (to !== from) graph.get(from).set(to, `${file} imports ${target}`);
    }
  }
  return graph;
}

/** The imports that make up the shortest circle, or null. */
function shortestCircle(graph) {
  const walks = [...graph.keys()].map((start) => ({ start, at: start, imports: [] }));
  const reached = new Set();
  for (const { start, at, imports } of walks) {
    for (const [to, evidence] of graph.get(at) ?? []) {
      if (to === start) return [...imports, evidence];
      if (reached.has(`${start}/${to}`)) continue;
      reached.add(`${start}/${to}`);
      walks.push({ start, at: to, imports: [...imports, evidence] });
    }
  }
  return null;
}

const circle = shortestCircle(importsIn(process.argv[2]));
if (circle) {
  console.error(["Folders import each other in a circle:", ...circle].join("\n  "));
  process.exitCode = 1;
}
