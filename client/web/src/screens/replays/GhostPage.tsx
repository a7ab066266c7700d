import "./replays.css";
import { score } from "../../game/runWords";
import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { share } from "../../ui/copy";
import { DeadEnd } from "../../ui/DeadEnd";
import { Icon } from "../../ui/Icon";
import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Missing, Section } from "../../ui/sections";
import type { EndedRace, GhostTries } from "../../wire/api";
import { useApi } from "../../wire/http";
import { isMe } from "../../wire/me";
import { useLinkTo } from "../../wire/useLinkTo";
import { useLive } from "../../wire/useLive";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import { RulesSummary } from "../room/lobby/Setup";
import { Secret } from "./Secret";

/** It shows no card and does not lead to the replay, which would spoil the deal. */
export default function GhostPage({ id, seat }: { id: string; seat: string }) {
  const { reply: race, ...asking } = useApi<EndedRace>(`/api/races/${id}`);
  if (!race) return <Missing {...asking} />;
  const run = race.results.find((each) => String(each.seat) === seat && each.kind !== "ghost");
  if (!run) return <DeadEnd text={t("replays.no_run")} />;
  const start = () => enterRoom({ type: "race_ghost", race: id, seat: run.seat });
  const isOwn = isMe(run);
  return (
    <Page title={t("room.kind_ghost")} narrow>
      <h1>
        {isOwn ? (
          t("replays.own_ghost")
        ) : (
          <Named text={t("replays.ghost_title")} label={run.name} />
        )}
      </h1>
      {race.deck ? (
        <>
          <div class="challenge panel felt">
            <Icon name="ghost" />
            <b>{score(run)}</b>
            <p class="soft">
              {run.won
                ? t("replays.time_to_beat")
                : t("replays.cards_to_beat", { time: raceTime(run.time_ms ?? 0) })}
            </p>
          </div>
          {isOwn ? (
            <Own id={id} seat={run.seat} onRace={start} />
          ) : (
            <>
              <Button look="primary large" onPress={start}>
                {t("replays.ghost_start")}
              </Button>
              <p class="soft">{t("replays.ghost_note")}</p>
              <RulesSummary race={{ rules: race.rules, unranked: "ghost", counting: null }} />
            </>
          )}
        </>
      ) : (
        <Secret day={race.day} onOpen={asking.reload} />
      )}
    </Page>
  );
}

/** A player opens their own link to pass it on, or to see who has tried. */
function Own({ id, seat, onRace }: { id: string; seat: number; onRace(): unknown }) {
  const { reply } = useLive<GhostTries>(`/api/races/${id}/ghost/${seat}`);
  const linkTo = useLinkTo();
  return (
    <>
      <Button
        look="primary large"
        icon="share"
        onPress={() => share(linkTo(`/ghost/${id}/${seat}`))}
      >
        {t("room.share")}
      </Button>
      {reply && (
        <Section
          title={t("replays.tried")}
          empty={!reply.tries.length && t("replays.nobody_tried")}
        >
          <ol class="placings standings">
            {reply.tries.map((each) => (
              <Placing
                key={each.race}
                who={each}
                score={score(each)}
                href={`/races/${each.race}`}
              />
            ))}
          </ol>
        </Section>
      )}
      <Button look="quiet" onPress={onRace}>
        {t("replays.race_own_ghost")}
      </Button>
    </>
  );
}
