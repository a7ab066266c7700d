import { Button } from "../../ui/Button";
import { ensurePlayer } from "../../ui/NameQuestion";
import { whenNeeded } from "../../ui/whenNeeded";
import { me } from "../../wire/me";
import { isReachable } from "../../wire/reach";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { outbox } from "./kept";
import { deal } from "./practice";
import { refused } from "./server";
import type { Sitting } from "./sitting";

const Meaning = whenNeeded(() => import("../room/results/Meaning"));

export function Won({ play }: { play: Sitting }) {
  return (
    <section class="table-note paper victory practice-won" aria-label={t("room.results")}>
      <b class="figure">{raceTime(play.playedMs)}</b>
      <Button look="primary" onPress={() => deal()}>
        {t("room.new_deal")}
      </Button>
      <Counted play={play} />
    </section>
  );
}

function Counted({ play }: { play: Sitting }) {
  const { race, ticket } = play.from.deal;
  if (!me.value && isReachable.value) {
    return (
      <Button look="quiet compact" onPress={ensurePlayer}>
        {t("practice.give_name")}
      </Button>
    );
  }
  if (!me.value || outbox.signal.value.some((record) => record.ticket === ticket)) {
    return isReachable.value ? null : <p class="soft small">{t("practice.counted_later")}</p>;
  }
  if (refused.has(ticket)) return null;
  return (
    <>
      <Meaning race={race} player={me.value.player} isAlone />
      <div class="row">
        <a href={`/races/${race}`}>{t("room.replay")}</a>
        <a href={`/races/${race}/review/0`}>{t("room.review")}</a>
      </div>
    </>
  );
}
