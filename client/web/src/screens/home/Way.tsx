/** The ways into a game that both front pages offer. */

import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";
import { request } from "../../wire/connection";
import { BOT_LEVELS } from "../room/lobby/bots";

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
