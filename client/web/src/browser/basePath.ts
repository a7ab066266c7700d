// biome-ignore-all lint/nursery/noJsRestrictedProperties: others read the address through this file

/**
 * Kabal may be served under a path, such as /kabal. The rest of the page writes its paths as if it
 * were not, and they get the base here: in attributes, in requests, and in the router.
 */

import { options } from "preact";

const root = globalThis.document?.querySelector<HTMLMetaElement>("meta[name=root]")?.content;

/** Empty where Kabal has a host name to itself. */
export const basePath = root?.slice(0, -1) ?? "";

/** Leaves a whole URL or a relative one as it is. */
export function withBase(path: string): string {
  return /^\/(?!\/)/.test(path) ? basePath + path : path;
}

/** Null for a path that is not Kabal's. */
export function withoutBase(path: string): string | null {
  return `${path}/`.startsWith(`${basePath}/`) ? path.slice(basePath.length) || "/" : null;
}

/** The server as this browser reaches it, without any password that was typed in the address. */
export function ownAddress(): string {
  return location.origin + basePath;
}

/**
 * True when the address had a password, and the page is being loaded again without it. The browser
 * now knows the password, and Chrome would run each script twice: once under either address.
 */
export function dropPassword(): boolean {
  const { username, password } = new URL(document.baseURI);
  const { origin, pathname, search, hash } = location;
  if (username || password) location.replace(origin + pathname + search + hash);
  return Boolean(username || password);
}

export function fetchPath(path: string, init?: RequestInit): Promise<Response> {
  // biome-ignore lint/style/noRestrictedGlobals: the one place that may
  return fetch(ownAddress() + path, init);
}

if (basePath) {
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = vnode.props as Record<string, unknown>;
    for (const name of typeof vnode.type === "string" ? ["href", "src"] : []) {
      const path = props[name];
      if (typeof path === "string") props[name] = withBase(path);
    }
    next?.(vnode);
  };
}
