/** A build step that puts tooOld.js before the page's script. Vite itself bundles only modules. */

import { readFileSync } from "node:fs";
import { type Plugin, transformWithEsbuild } from "vite";

export function tooOldScript(source: string): Plugin {
  let base = "/";
  let address = "";
  return {
    name: "too-old-script",
    apply: "build",
    configResolved(config) {
      base = config.base;
    },
    async renderStart() {
      const options = { target: "es5", minify: true };
      const { code } = await transformWithEsbuild(readFileSync(source, "utf8"), source, options);
      // An asset has its hash in its name, so a browser asks for it only once.
      address = this.getFileName(this.emitFile({ type: "asset", name: "tooOld.js", source: code }));
    },
    transformIndexHtml: (html) =>
      html.replace(
        '<script type="module"',
        `<script defer src="${base}${address}"></script>\n    $&`,
      ),
  };
}
