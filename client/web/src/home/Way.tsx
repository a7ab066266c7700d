/** The ways into a game that both front pages offer. */

import { Button } from "../frame/Button";
import type { IconName } from "../frame/Icon";
import { BOT_LEVELS } from "../room/Members";
import { enterRoom } from "../session/enter";
import { request } from "../wire/connection";

export const raceFriends = () => enterRoom({ type: "create_room" });
export const practise = () => enterRoom({ type: "practise" });

export function raceBots(): Promise<boolean> {
  return enterRoom({ type: "create_room" }, () =>
    // The server takes them in order, so none need wait for the one before.
    Promise.all([
      ...BOT_LEVELS.map((level) => request({ type: "add_bot", level })),
      request({ type: "start" }),
    ]),
  );
}

interface Props {
  icon: IconName;
  text: string;
  note?: string;
  href?: string;
  onPress?(): unknown;
}

export function Way({ text, note, ...button }: Props) {
  return (
    <Button look="way" {...button}>
      <b>{text}</b>
      {note && <span class="soft">{note}</span>}
    </Button>
  );
}
