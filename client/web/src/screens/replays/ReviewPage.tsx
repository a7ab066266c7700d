import "./replays.css";
import "./review.css";
import { address } from "../../browser/router";
import { DeadEnd } from "../../ui/DeadEnd";
import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Missing } from "../../ui/sections";
import type { EndedRace } from "../../wire/api";
import { useApi } from "../../wire/http";
import { isMe } from "../../wire/me";
import { t } from "../../words/wording";
import { Reviewed } from "./Reviewed";
import { Secret } from "./Secret";
import { TimeSpent } from "./TimeSpent";
import { TryOut } from "./TryOut";

export default function ReviewPage({ id, seat }: { id: string; seat: string }) {
  const { reply: race, ...asking } = useApi<EndedRace>(`/api/races/${id}`);
  if (!race) return <Missing {...asking} />;
  const result = race.results.find((each) => String(each.seat) === seat);
  if (!result) return <DeadEnd text={t("replays.no_run")} />;
  const { deck, rules } = race;
  const { record, times_ms: times } = result;
  const game = deck && record && times && { id, seat, deck, rules, record, times };
  const tried = address.value.searchParams.get("try")?.match(/^\d+$/)?.[0];
  if (game && tried && Number(tried) <= game.record.length) {
    return <TryOut game={game} played={Number(tried)} />;
  }
  return (
    <Page title={t("room.review")}>
      <header class="replay-heading review-heading">
        <h1>
          <Named text={t("replays.review_of")} label={result.label} />
        </h1>
      </header>
      {game ? (
        <Reviewed key={`${id}/${seat}`} game={game} />
      ) : (
        <div class={isMe(result) ? "columns" : ""}>
          {isMe(result) && <TimeSpent id={id} seat={seat} />}
          <Secret day={race.day} onOpen={asking.reload} />
        </div>
      )}
    </Page>
  );
}
