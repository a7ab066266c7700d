import { reasonText, t } from "../wording";
import type { Obstacle } from "./diagnosis";

/** The server's no, over either the socket or HTTP. `detail` is English for a programmer. */
export class Refused extends Error {
  constructor(
    readonly reason: string,
    readonly detail = "",
  ) {
    super(detail ? `${reason}: ${detail}` : reason);
  }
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

/** What to tell the player about a failed request. Empty when there is nothing to tell. */
export function explain(fault: unknown): string {
  if (fault instanceof Refused) return reasonText(fault.reason);
  if (fault instanceof Cancelled) return fault.wasSent ? t("room.cancelled_late") : "";
  return t(`room.${fault instanceof NotConnected ? fault.obstacle : "unreachable"}`);
}
