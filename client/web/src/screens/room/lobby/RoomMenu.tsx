import { useState } from "preact/hooks";
import { iAmHost, myMember } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Switch } from "../../../ui/Choice";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { request } from "../../../wire/connection";
import type { RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { useWanted } from "./useWanted";

/** What few people need in a lobby. */
export function RoomMenu({ room }: { room: RoomState }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" icon="menu" label={t("room.menu")} onPress={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={t("room.menu")} onClose={() => setOpen(false)}>
          {iAmHost.value && <Lock room={room} />}
          <a class="button" href={`/tv/${room.code}`} target="_blank" rel="noopener">
            <Icon name="tv" />
            {t("room.show_on_tv")}
          </a>
          <SwitchRole room={room} onDone={() => setOpen(false)} />
          <GroupLink room={room} />
          <Button icon="book" href="/learn">
            {t("newcomer.learn")}
          </Button>
        </Dialog>
      )}
    </>
  );
}

function Lock({ room }: { room: RoomState }) {
  const [{ locked }, change] = useWanted({ locked: room.locked }, (all) => ({
    type: "lock",
    ...all,
  }));
  return <Switch label={t("room.lock")} on={locked} onChange={(on) => change({ locked: on })} />;
}

export function SwitchRole({ room: { code }, onDone }: { room: RoomState; onDone?(): void }) {
  const isWatching = myMember.value?.role === "watcher";
  const role = isWatching ? "racer" : "watcher";
  return (
    <Button
      icon={isWatching ? "race" : "eye"}
      onPress={() => request({ type: "join", code, role }).then(onDone)}
    >
      {t(isWatching ? "room.race_instead" : "room.just_watch")}
    </Button>
  );
}

export function GroupLink({ room }: { room: RoomState }) {
  return room.group ? (
    <Button icon="people" href={`/g/${room.group}`}>
      {t("room.group")}
    </Button>
  ) : null;
}
