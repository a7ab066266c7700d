import { useState } from "preact/hooks";
import { leaveRoom } from "../../../session/enterRoom";
import { isMe } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Confirm } from "../../../ui/Dialog";
import type { RoomState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";

/** A room keeps a leaver's points, but closes behind its last person. Only then does this ask. */
export function Leave({ room }: { room: RoomState }) {
  const [asking, setAsking] = useState(false);
  const isLast = room.members.every((member) => isMe(member) || member.level);
  const losesPoints = isLast && !modeOf(room).is_solo && room.members.some((each) => each.points);
  return (
    <>
      <Button
        look="quiet"
        icon="leave"
        label={t("room.leave")}
        onPress={losesPoints ? () => setAsking(true) : leaveRoom}
      />
      {asking && (
        <Confirm
          title={t("room.close_room_question")}
          text={t("room.close_room_note")}
          yes={t("room.leave")}
          onYes={leaveRoom}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
