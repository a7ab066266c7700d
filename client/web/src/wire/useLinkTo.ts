import { useEffect, useRef } from "preact/hooks";
import { ownAddress } from "../browser/basePath";
import { later } from "../browser/timeout";
import type { ServerAddress } from "./api";
import { welcome } from "./connection";
import { useApi } from "./http";

const FRESH_MS = 10_000;

/**
 * How links must look for others to open them: the server's word for its address, not this
 * browser's. It is fetched ahead, because a browser shares and copies only in the moment of a tap.
 */
function useKnownAddress(): ServerAddress | null {
  const greeting = welcome.value;
  const { reply, fault, reload } = useApi<ServerAddress>(
    greeting && !greeting.private ? null : "/api/address",
  );
  const latest = useRef<ServerAddress | undefined>(undefined);
  latest.current = reply ?? latest.current;
  const known = latest.current ?? greeting;
  // The operator may replace the invitation while a lobby or a TV stands open.
  useEffect(() => {
    if (!known?.private) return;
    return later(FRESH_MS, reload);
  }, [reply, fault]);
  return known ?? null;
}

export function useServerAddress(): ServerAddress {
  const unknown = {
    address: ownAddress(),
    private: false,
    invite: null,
    temporary: false,
    features: [],
  };
  return useKnownAddress() ?? unknown;
}

/** Whether a link will work after tonight, as one in a calendar, a chat or a drawer must. */
export function useAddressLasts(): boolean {
  return useKnownAddress()?.temporary === false;
}

export function linkTo({ address, invite }: ServerAddress, path: string): string {
  return address + path + (invite ? `#${invite}` : "");
}

export function useLinkTo(): (path: string) => string {
  const server = useServerAddress();
  return (path) => linkTo(server, path);
}
