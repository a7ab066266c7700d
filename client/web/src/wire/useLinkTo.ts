import type { ServerAddress } from "./api";
import { useApi } from "./http";

/**
 * Makes links that others can open, on a page that has no socket to learn the address from.
 * It is fetched ahead, because a browser shares and copies only in the moment of a tap.
 */
export function useLinkTo(): (path: string) => string {
  const { reply } = useApi<ServerAddress>("/api/address");
  return (path) => (reply?.address ?? location.origin) + path;
}
