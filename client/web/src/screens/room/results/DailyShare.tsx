/** Sharing a first attempt, from the daily's page and from the results. */

import "./daily-share.css";
import { Button } from "../../../ui/Button";
import { share } from "../../../ui/copy";
import type { DailyDay, Outcome } from "../../../wire/api";
import { useApi } from "../../../wire/http";
import { useLinkTo } from "../../../wire/useLinkTo";
import { t } from "../../../words/wording";
import { shareText } from "./shareText";

export default function ShareOfRace({ race, day }: { race: string; day: string }) {
  const { reply } = useApi<DailyDay>(`/api/daily/${day}`);
  const result = reply?.attempt.result;
  if (!reply || result?.race !== race) return null;
  return (
    <div class="daily-share row">
      <Picture day={reply} />
      <ShareButton day={reply} result={result} />
    </div>
  );
}

export function Picture({ day: { picture } }: { day: DailyDay }) {
  if (!picture) return null;
  return (
    <p class="daily-picture" role="img" aria-label={t("daily.picture")}>
      {picture}
    </p>
  );
}

export function ShareButton(props: { look?: string; day: DailyDay; result: Outcome }) {
  const { look, day, result } = props;
  const link = useLinkTo()(`/daily/${day.day}`);
  return (
    <Button look={look} icon="share" onPress={() => share(shareText(day, result, link))}>
      {t("daily.share")}
    </Button>
  );
}
