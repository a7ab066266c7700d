import { useSignal } from "@preact/signals";
import { notifyFault } from "../../../ui/notices";
import { request } from "../../../wire/connection";
import type { AnyRequest } from "../../../wire/messages";

/**
 * Settings that are sent whole, and changed a part at a time. A change shows at once, and the next
 * builds on it, so a slow answer cannot make the second tap undo the first.
 */
export function useWanted<Settings>(stored: Settings, message: (all: Settings) => AnyRequest) {
  const unanswered = useSignal<Settings | null>(null);
  const change = (part: Partial<Settings>) => {
    const wanted = { ...(unanswered.peek() ?? stored), ...part };
    unanswered.value = wanted;
    request(message(wanted))
      .catch(notifyFault)
      .finally(() => {
        if (unanswered.peek() === wanted) unanswered.value = null;
      });
  };
  return [unanswered.value ?? stored, change] as const;
}
