import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { plainCss } from "./plugins/plainCss";
import { preloadWords } from "./plugins/preloadWords";
import { tooOldScript } from "./plugins/tooOldScript";
import { workerScript } from "./plugins/workerScript";

const build = process.env.PAGE_BUILD;
const server = "http://127.0.0.1:8080";

/** The server hands out these copies as they are, and compresses nothing itself. */
const compress: Plugin = {
  name: "compress",
  writeBundle({ dir = "" }) {
    for (const name of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
      if (!/\.(html|js|css|svg|webmanifest)$/.test(name)) continue;
      const file = join(dir, name);
      const plain = readFileSync(file);
      writeFileSync(`${file}.gz`, gzipSync(plain, { level: 9 }));
      writeFileSync(`${file}.br`, brotliCompressSync(plain));
    }
  },
};

/** Tells the page which build it is. In the HTML, so that unchanged scripts keep their names. */
const nameBuild: Plugin = {
  name: "name-build",
  transformIndexHtml() {
    const attrs = { name: "build", content: build };
    return build ? [{ tag: "meta", attrs, injectTo: "head" }] : [];
  },
};

export default defineConfig({
  plugins: [
    tooOldScript("plugins/tooOld.js"),
    nameBuild,
    preloadWords,
    workerScript("plugins/worker.js", "src/app/routes.ts", build),
    compress,
  ],
  css: { postcss: { plugins: [plainCss] } },
  experimental: {
    // Scripts and styles find each other under any path. The server rewrites only the HTML.
    renderBuiltUrl: (file, { hostType }) => (hostType === "html" ? `/${file}` : { relative: true }),
  },
  build: {
    // hatch_build.py builds to another folder, and then puts it here in one step.
    outDir: "../kabal_client/page",
    emptyOutDir: true,
    target: ["es2022", "safari15.4", "ios15.4", "chrome105", "firefox121"],
    modulePreload: { polyfill: false },
  },
  server: {
    fs: { allow: [".", "../kabal_client/wording"] },
    // The Host header stays the browser's own, so that the server's Origin check passes.
    proxy: {
      "/ws": { target: server, ws: true },
      "/healthz": { target: server },
      "/api": { target: server },
      "^/r/.+/qr\\.svg": { target: server },
    },
  },
});
