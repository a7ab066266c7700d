import { signal } from "@preact/signals";
import { activeLanguage, reasonText, t, tOr } from "../words/wording";
import type { Obstacle } from "./diagnosis";
import type { Cause, Reason } from "./messages";

const causeWords = signal<typeof import("../words/wording.causes").default | null>(null);

/** The server's no, over either the socket or HTTP. `detail` is English for a programmer. */
export class Refused extends Error {
  constructor(
    readonly reason: string,
    readonly detail = "",
    readonly causes: readonly Cause[] = [],
  ) {
    super(detail ? `${reason}: ${detail}` : reason);
  }
}

export function isRefusal(fault: unknown, reason: Reason): boolean {
  return fault instanceof Refused && fault.reason === reason;
}

/** A request was taken back before its answer. One that `wasSent` may still have happened. */
export class Cancelled extends Error {
  constructor(readonly wasSent = false) {
    super("cancelled");
  }
}

/** The websocket will not open. */
export class NotConnected extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle);
  }
}

/** A reply that `useApi` will fetch by itself once the server can be reached. */
export const CUT_OFF = new NotConnected("unreachable");

/** What to tell the player about a failed request. Empty when there is nothing to tell. */
export function explain(fault: unknown): string {
  if (fault instanceof Refused) return causesText(fault.causes) || reasonText(fault.reason);
  if (fault === CUT_OFF) return t("access.comes_back");
  if (fault instanceof Cancelled) return fault.wasSent ? t("room.cancelled_late") : "";
  return t(`room.${fault instanceof NotConnected ? fault.obstacle : "unreachable"}`);
}

/** Empty until the words have been fetched, and for causes that only a newer server knows. */
function causesText(causes: readonly Cause[]): string {
  if (!causes.length) return "";
  const words = causeWords.value?.[activeLanguage.value];
  if (!words) {
    import("../words/wording.causes").then(
      (fetched) => {
        causeWords.value = fetched.default;
      },
      () => {}, // The reason alone will do.
    );
  }
  return causes
    .map(({ code, values }) => tOr(`causes.${code}`, words?.[code] ?? "", values))
    .join(" ")
    .trim();
}
