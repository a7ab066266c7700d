import "./challenges.css";
import { rulesInWords, score } from "../../game/runWords";
import { whyUncounted } from "../../session/uncountedCards";
import { ConfirmButton } from "../../ui/Dialog";
import { Page } from "../../ui/Page";
import { PushOffer } from "../../ui/Push";
import { Missing } from "../../ui/sections";
import type { ChallengePage as Challenge, ChallengeStanding } from "../../wire/api";
import { api } from "../../wire/http";
import { isMe } from "../../wire/me";
import { useLive } from "../../wire/useLive";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";
import { NewBest } from "../room/results/Meaning";
import { Actions } from "./Actions";
import { PractiseButton } from "./PractiseButton";
import { RunningScores, Standings } from "./Standings";
import { closing, titleOf } from "./words";

export default function ChallengePage({ id }: { id: string }) {
  const path = `/api/challenges/${id}`;
  const { reply: challenge, ...asking } = useLive<Challenge>(path);
  if (!challenge) return <Missing {...asking} />;
  const mine = challenge.standings.find(isMe);
  const uncounted = mine && whyUncounted(mine.race);
  return (
    <Page key={id} title={titleOf(challenge)}>
      <header class="banner panel felt">
        <div>
          <h1>{titleOf(challenge)}</h1>
          <p class="challenge-verdict figure" role="status">
            {mine && verdict(challenge, mine)}
          </p>
          {mine?.won && <NewBest key={mine.race} race={mine.race} player={mine.player} />}
          <p class="soft">
            <Group challenge={challenge} />
            {closing(challenge)}
          </p>
          <p class="soft small">{rulesInWords(challenge.rules, false)}</p>
        </div>
        <Actions challenge={challenge} />
      </header>
      {uncounted && <p class="panel fault">{uncounted}</p>}
      <div class="challenge-lists stack">
        <Standings challenge={challenge} />
        <RunningScores challenge={challenge} />
      </div>
      <div class="challenge-more row">
        {(mine || isMe(challenge.maker)) && <PushOffer />}
        {challenge.may_see && <PractiseButton look="quiet compact" challenge={id} />}
        {isMe(challenge.maker) && !challenge.closed && (
          <ConfirmButton
            look="quiet compact"
            title={t("challenges.close_question")}
            text={t("challenges.close_note")}
            yes={t("challenges.close")}
            onYes={() => api(`${path}/close`, "POST").then(asking.reload)}
          />
        )}
      </div>
    </Page>
  );
}

function Group({ challenge: { group, group_name } }: { challenge: Challenge }) {
  if (!group_name) return null;
  const name = <bdi>{group_name}</bdi>;
  return <span class="challenge-group">{group ? <a href={`/g/${group}`}>{name}</a> : name}</span>;
}

/** Nobody wins before the last try has ended, or without having beaten someone. */
function verdict({ standings, is_open }: Challenge, mine: ChallengeStanding): string {
  if (mine.struck) return t("players.struck");
  const count = standings.filter(({ struck }) => !struck).length;
  if (!mine.rank) return t("room.you_had_none_up");
  if (count === 1) return t("challenges.your_result", { score: score(mine) });
  const isBest = standings.every((row) => row === mine || row.rank !== 1);
  return isBest
    ? t(is_open ? "room.you_win" : "challenges.you_lead")
    : t(is_open ? "room.your_place" : "challenges.your_place", {
        place: ordinal(mine.rank),
        count,
      });
}
