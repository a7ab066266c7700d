import { useLayoutEffect } from "preact/hooks";
import type { DailyDay } from "../../wire/api";
import { hearTime, useSecondsSince } from "../../wire/clock";
import { useLive } from "../../wire/useLive";
import { clockTime } from "../../words/format";

/** One day of the daily deal, kept fresh. Without a day it is today, also after midnight. */
export function useDay(day?: string) {
  const asking = useLive<DailyDay>(day ? `/api/daily/${day}` : "/api/daily");
  const now = asking.reply?.now;
  useLayoutEffect(() => {
    if (now) hearTime(now);
  }, [now]);
  return asking;
}

/** By the server's clock, and redrawn each second. */
export function useTimeToNextDeal({ next_deal_at, now }: DailyDay): string {
  return clockTime(Math.min(-1000 * useSecondsSince(next_deal_at), next_deal_at - now + 999));
}
