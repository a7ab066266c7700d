import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Rose } from "../../ui/Rose";
import type { DailyDay } from "../../wire/api";
import { t } from "../../words/wording";
import { useDay, useTimeToNextDeal } from "../daily/useDay";

/** Stands in for whatever would show the cards of a daily deal or, with no day, a challenge. */
export function Secret({ day, onOpen }: { day: string | null; onOpen(): void }) {
  return (
    <section class="message panel felt">
      <Rose />
      <h2>{t("replays.secret")}</h2>
      {day ? <Daily day={day} onOpen={onOpen} /> : <p class="soft">{t("challenges.secret")}</p>}
    </section>
  );
}

function Daily({ day, onOpen }: { day: string; onOpen(): void }) {
  const { reply } = useDay(day);
  useEffect(() => {
    if (reply?.is_open) onOpen();
  }, [reply]);
  return (
    <>
      {reply && <Opening day={reply} />}
      <Button icon="calendar" href="/daily">
        {t("daily.to_today")}
      </Button>
    </>
  );
}

function Opening({ day }: { day: DailyDay }) {
  const time = useTimeToNextDeal(day);
  return (
    <p class="soft figure">
      {day.day === day.today ? t("replays.opens_in", { time }) : t("replays.opens_soon")}
    </p>
  );
}
