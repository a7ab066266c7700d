import { defineConfig } from "vite";

const server = "http://127.0.0.1:8080";

export default defineConfig({
  build: {
    // hatch_build.py builds to another folder, and then puts it here in one step.
    outDir: "../kabal_client/page",
    emptyOutDir: true,
    target: ["es2022", "safari15.4"],
    modulePreload: { polyfill: false },
  },
  server: {
    fs: { allow: [".", "../kabal_client/wording"] },
    // The Host header stays the browser's own, so that the server's Origin check passes.
    proxy: {
      "/ws": { target: server, ws: true },
      "/api": { target: server },
      "^/r/.+/qr\\.svg": { target: server },
    },
  },
});
