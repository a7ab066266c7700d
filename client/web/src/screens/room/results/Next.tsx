import { enterRoom, leaveForPractice, raceRival } from "../../../session/enterRoom";
import { Button } from "../../../ui/Button";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { ActionBar } from "../lobby/ActionBar";
import { NextRace } from "../lobby/NextRace";
import type { Ended } from "./placed";

/** The one main button under the results. */
export function Next({ room, race }: Ended) {
  if (!modeOf(room).is_solo) return <NextRace room={room} />;
  const { text, ...action } = afterGameAlone({ room, race });
  return (
    <ActionBar>
      <Button look="primary large" {...action}>
        {text}
      </Button>
    </ActionBar>
  );
}

function afterGameAlone({ room, race: { day, challenge, rival } }: Ended) {
  if (day) return { text: t("room.to_daily"), href: `/daily/${day}` };
  if (challenge) return { text: t("room.to_challenge"), href: `/c/${challenge}` };
  if (rival) return { text: t("room.next_rival"), onPress: () => raceRival() };
  return !modeOf(room).is_against_the_clock
    ? { text: t("room.new_deal"), onPress: leaveForPractice }
    : { text: t("room.race_friends"), onPress: () => enterRoom({ type: "create_room" }) };
}
