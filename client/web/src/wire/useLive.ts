import { useEffect, useRef } from "preact/hooks";
import { useApi } from "./http";
import { Refused } from "./refused";

const EVERY_MS = 4000;

/** Whether asking again would only bring the same refusal. */
export function isFinal(fault: unknown): boolean {
  return fault instanceof Refused && /^(no_|not_|bad_|removed|banned)/.test(fault.reason);
}

/** A reply that is kept fresh while the tab is seen. It stays on screen through a lost network. */
export function useLive<Reply>(path: string | null, everyMs = EVERY_MS) {
  const { reply, fault, reload } = useApi<Reply>(path);
  const last = useRef<{ path: string | null; reply?: Reply }>({ path });
  const isGone = isFinal(fault);
  if (reply || isGone || last.current.path !== path) last.current = { path, reply };
  // Counted from each answer, so that a slow server is never asked twice at once.
  useEffect(() => {
    if (isGone || !(reply || fault)) return;
    const refresh = () => document.hidden || reload();
    const timer = setTimeout(refresh, everyMs);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [reply, fault]);
  return { reply: last.current.reply, fault, reload };
}
