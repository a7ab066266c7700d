/** What to do next about a challenge, with a line that says why. */

import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { enterRoom } from "../../session/enterRoom";
import { makeChallenge } from "../../session/makeChallenge";
import { Button } from "../../ui/Button";
import { share } from "../../ui/copy";
import type { ChallengePage } from "../../wire/api";
import { isMe, me } from "../../wire/me";
import { t } from "../../words/wording";
import { ChallengeButton } from "./ChallengeButton";
import { shareText } from "./words";

const MAIN = "primary large";

type Props = { challenge: ChallengePage };

export function Actions({ challenge }: Props) {
  const Next = challenge.may_try ? Play : challenge.own === "ended" ? Played : ShutOut;
  return (
    <div class="stack">
      <Next challenge={challenge} />
    </div>
  );
}

function Play({ challenge }: Props) {
  const [wasShared, setShared] = useState(false);
  const { id, maker, own, awaited } = challenge;
  const isRunning = own === "running";
  // Those whom it was made for hear of it anyway. A link is known only to its maker.
  const needsSharing =
    isMe(maker) && !isRunning && !wasShared && [...metIn(challenge), ...awaited].every(isMe);
  return (
    <>
      <p>{t(`challenges.${isRunning ? "running" : needsSharing ? "send_it" : "pitch"}`)}</p>
      <Button
        look={needsSharing ? "" : MAIN}
        icon="play"
        onPress={() => enterRoom({ type: "play_challenge", challenge: id })}
      >
        {t(isRunning ? "home.back_to_game" : "challenges.play")}
      </Button>
      {isMe(maker) && (
        <Share challenge={challenge} isMain={needsSharing} onShared={() => setShared(true)} />
      )}
    </>
  );
}

function Played({ challenge }: Props) {
  const { id, next, closed, group, group_name } = challenge;
  const hasLeftGroup = group_name && !group;
  if (!next && (hasLeftGroup || metIn(challenge).every(isMe))) {
    if (closed || hasLeftGroup) return <ChallengeButton look={MAIN} group={group ?? undefined} />;
    return (
      <>
        <p>{t("challenges.nobody_else")}</p>
        <Share challenge={challenge} isMain />
      </>
    );
  }
  return (
    <>
      <Button
        look={MAIN}
        icon="challenge"
        onPress={() => (next ? navigate(`/c/${next}`) : makeChallenge({ back: id }))}
      >
        {t(next ? "challenges.to_next" : "challenges.back")}
      </Button>
      <Share challenge={challenge} />
    </>
  );
}

function ShutOut({ challenge: { closed, full, group } }: Props) {
  const why = closed ? "too_late" : full ? "full" : "members_only";
  return (
    <>
      <p>{t(`challenges.${why}`)}</p>
      {/* A chat app may open its links in a browser of its own, which knows no member. */}
      {why === "members_only" && !me.value ? (
        <Button look={MAIN} href="/link">
          {t("newcomer.played_before")}
        </Button>
      ) : (
        <ChallengeButton look={MAIN} group={group ?? undefined} />
      )}
    </>
  );
}

function Share({ challenge, isMain, onShared }: Props & { isMain?: boolean; onShared?(): void }) {
  return (
    <Button
      look={isMain ? MAIN : ""}
      icon="share"
      onPress={() => share(shareText(challenge)).then(onShared)}
    >
      {t("room.share")}
    </Button>
  );
}

const metIn = ({ maker, standings, running }: ChallengePage) => [maker, ...standings, ...running];
