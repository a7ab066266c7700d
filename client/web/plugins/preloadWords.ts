/**
 * A build step that names each language's words in the HTML. The server keeps the reader's line
 * alone, so the words come beside the script and not a round trip after it.
 */

import type { Plugin } from "vite";

export const preloadWords: Plugin = {
  name: "preload-words",
  transformIndexHtml: (_, { bundle = {} }) =>
    Object.keys(bundle).flatMap((file) => {
      const hreflang = file.match(/\/wording\.(en|nb)-.*\.js$/)?.[1];
      const attrs = { rel: "modulepreload", hreflang, crossorigin: true, href: `/${file}` };
      return hreflang ? [{ tag: "link", attrs, injectTo: "head" as const }] : [];
    }),
};
