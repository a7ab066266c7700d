import { clockTime } from "./format";
import { activeLanguage, t } from "./wording";

/** How far apart two times are: 0.25 s, 11 s, or 1:05. */
export function timeGap(ms: number): string {
  if (ms >= 60_000) return clockTime(ms);
  const digits = { maximumSignificantDigits: 2 };
  return t("room.seconds", { seconds: (ms / 1000).toLocaleString(activeLanguage.value, digits) });
}
