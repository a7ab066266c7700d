import { useState } from "preact/hooks";
import { leaveRoom } from "../../../session/enterRoom";
import { iAmHost } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Confirm } from "../../../ui/Dialog";
import { isMe } from "../../../wire/me";
import type { RoomState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { isUnderWay } from "./Match";

/** What leaving would cost, if anything. A room keeps a leaver's points, but not their hosting. */
export function costOfLeaving(room: RoomState): "close_room" | "leave_match" | null {
  const isLast = room.members.every((member) => isMe(member) || member.level);
  if (!isLast) return iAmHost.value && isUnderWay(room) ? "leave_match" : null;
  return !modeOf(room).is_solo && room.members.some((each) => each.points) ? "close_room" : null;
}

export function Leave({ room }: { room: RoomState }) {
  const [asking, setAsking] = useState(false);
  const cost = costOfLeaving(room);
  return (
    <>
      <Button
        look="quiet"
        icon="leave"
        label={t("room.leave")}
        onPress={cost ? () => setAsking(true) : leaveRoom}
      />
      {asking && cost && (
        <Confirm
          title={t(`room.${cost}_question`)}
          text={t(`room.${cost}_note`)}
          yes={t("room.leave")}
          onYes={leaveRoom}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
