import "./schedule.css";
import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import type { ScheduledMatch } from "../../wire/api";
import { useSecondsSince } from "../../wire/clock";
import { useAddressLasts } from "../../wire/useLinkTo";
import { t } from "../../words/wording";
import { Countdown } from "./Countdown";
import { Subscribe } from "./Subscribe";
import { useSchedule } from "./useSchedule";
import { kindOfMatch, whenInWords } from "./words";

const SOON_SECONDS = 600;
const LATER_SHOWN = 2;

/** In the banner of the group that has this path in the API. */
export function NextMatch({ path, isMember }: { path: string; isMember: boolean }) {
  const { matches = [], running } = useSchedule(path).reply ?? {};
  const [isSubscribing, setSubscribing] = useState(false);
  const lasts = useAddressLasts();
  const [next, ...later] = matches;
  if (!next && !running) return null;
  const times = later.slice(0, LATER_SHOWN).map(({ starts_at }) => whenInWords(starts_at));
  return (
    <section class="next-match" aria-label={t("schedule.title")}>
      {running && (
        <p>
          <a href={`/matches/${running}`}>{t("schedule.running")}</a>
          {isMember && ` ${t("schedule.come")}`}
        </p>
      )}
      {next && <Coming match={next} invites={isMember && !running} />}
      {later.length > 0 && (
        <p class="soft small">{t("schedule.later", { times: times.join(" · ") })}</p>
      )}
      {next && isMember && lasts && (
        <Button look="quiet compact" icon="add" onPress={() => setSubscribing(true)}>
          {t("schedule.subscribe")}
        </Button>
      )}
      {isSubscribing && <Subscribe path={path} onClose={() => setSubscribing(false)} />}
    </section>
  );
}

function Coming({ match, invites }: { match: ScheduledMatch; invites: boolean }) {
  const isSoon = useSecondsSince(match.starts_at) > -SOON_SECONDS;
  return (
    <>
      <Countdown to={match.starts_at} />
      <p class="soft small">{dotted(whenInWords(match.starts_at), kindOfMatch(match))}</p>
      {invites && isSoon && <p>{t("schedule.come")}</p>}
    </>
  );
}
