import { reasonText, t } from "../wording";

/** The server's no, over either the socket or HTTP. `detail` is English for a programmer. */
export class Refused extends Error {
  constructor(
    readonly reason: string,
    readonly detail = "",
  ) {
    super(detail ? `${reason}: ${detail}` : reason);
  }
}

/** What to tell the player about a failed request. */
export function explain(fault: unknown): string {
  return fault instanceof Refused ? reasonText(fault.reason) : t("room.unreachable");
}
