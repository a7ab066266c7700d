/** The page's side of the service worker, plugins/worker.js. */

import { withBase } from "./basePath";

/** Missing under Vite's own server, which does its own reloading. */
export const ownBuild =
  globalThis.document?.querySelector<HTMLMetaElement>("meta[name=build]")?.content;

/**
 * Whether this browser can keep the page, at an address that is worth it. The server leaves out
 * the manifest where its address does not last.
 */
export function canKeepPage(): boolean {
  return "serviceWorker" in navigator && document.querySelector("link[rel=manifest]") !== null;
}

export async function ownWorker(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker?.getRegistration(withBase("/"));
  // Another site on this host may have a worker above our path.
  return found && new URL(found.scope).pathname === withBase("/") ? found : undefined;
}

/** Starts the server's newest worker, and waits until it has taken over or has failed to. */
export async function startWorker(): Promise<ServiceWorkerRegistration> {
  const worker = await navigator.serviceWorker.register(withBase("/worker.js"));
  if (!worker.installing) await worker.update();
  // Not `ready`, which speaks of whichever worker has this page: maybe another site's, or none.
  const starting = worker.installing ?? worker.waiting;
  while (starting && starting.state !== "activated" && starting.state !== "redundant") {
    await new Promise((changed) => starting.addEventListener("statechange", changed));
  }
  return worker;
}

/** A failure leaves what was kept before, and the page works as well without. */
export async function keepPage(): Promise<void> {
  if (!ownBuild || !canKeepPage()) return;
  const worker = await startWorker().catch(() => null);
  worker?.active?.postMessage(ownBuild);
}

/** The worker then leaves every request to the network, until a page asks to be kept again. */
export async function dropKeptPage(): Promise<void> {
  const scope = (await ownWorker())?.scope;
  const own = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  await Promise.all(own.map((name) => caches.delete(name)));
}

export function isPageKept(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}
