/** A build step that writes worker.js, with the list of what it keeps. */

import { readFileSync } from "node:fs";
import { type Plugin, transformWithEsbuild } from "vite";

export function workerScript(source: string, routes: string, build = ""): Plugin {
  return {
    name: "worker-script",
    // After the other steps, which add and drop files.
    enforce: "post",
    async generateBundle(_, bundle) {
      const assets = Object.keys(bundle).filter((file) => /^assets\/.*(?<!\.map)$/.test(file));
      const starts = readFileSync(routes, "utf8").matchAll(/^ {2}"\/([\w-]*).*?":/gm);
      const pages = [...new Set([...starts].map(([, start]) => start))];
      const define = { RELEASE: JSON.stringify({ build, files: [...assets, "icon.svg"], pages }) };
      const options = { define, minify: true };
      const { code } = await transformWithEsbuild(readFileSync(source, "utf8"), source, options);
      this.emitFile({ type: "asset", fileName: "worker.js", source: code });
    },
  };
}
