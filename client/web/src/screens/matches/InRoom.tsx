import { useEffect } from "preact/hooks";
import { announce } from "../../browser/announce";
import { iAmHost, isMe } from "../../session/state";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import type { MatchPage } from "../../wire/api";
import { request } from "../../wire/connection";
import type { RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { EvenedRace } from "./EvenedRace";
import { Podium } from "./Podium";
import { StandingsPanel } from "./StandingsPanel";
import { championInWords } from "./words";

/** What a room's members see of its match between races, and after the last. */
export default function InRoom({ room, match }: { room: RoomState; match: MatchPage }) {
  const champion = match.ended && championInWords(match, isMe);
  useEffect(() => {
    if (champion) announce(champion);
  }, [champion]);
  const latest = match.races.length - 1;
  return (
    <>
      {match.ended && <Podium match={match} />}
      <StandingsPanel match={match}>
        {match.handicaps && latest >= 0 ? (
          <>
            <p class="soft small">{t("room.even_out_how")}</p>
            <Fold title={t("matches.bonuses", { number: latest + 1 })}>
              <EvenedRace match={match} race={latest} />
              <p class="soft small">
                {t("matches.how_score")} {t("matches.how_points")}
              </p>
            </Fold>
          </>
        ) : (
          <p class="soft small">{t("matches.how_points")}</p>
        )}
        <div class="row even wide">
          <Button look="compact" href={`/matches/${match.id}`}>
            {t("matches.page")}
          </Button>
          {iAmHost.value && !room.match?.ended && !room.match?.scheduled && (
            <EndMatch id={match.id} />
          )}
        </div>
      </StandingsPanel>
    </>
  );
}

function EndMatch({ id }: { id: string }) {
  return (
    <ConfirmButton
      look="compact"
      title={t("matches.end")}
      text={t("matches.end_question")}
      yes={t("matches.end")}
      onYes={() => request({ type: "end_match", match: id })}
    />
  );
}
