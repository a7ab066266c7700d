/** Playing on after a race has ended. Nothing here changes its result. */

import { signal } from "@preact/signals";
import { Button } from "../frame/Button";
import { Play } from "../game/play";
import { enterRoom } from "../session/enter";
import { play as dealt } from "../session/state";
import { Table } from "../table/Table";
import type { EndedRace } from "../wire/api";
import { api } from "../wire/http";
import type { RaceState } from "../wire/messages";
import { t } from "../wording";
import { Menu } from "./Menu";
import { Stage, UndoButton } from "./Stage";
import { Stuck } from "./Stuck";
import { settled, until } from "./settled";

export const playingOn = signal<{ after: string; play: Play } | null>(null);

export async function playOn(race: RaceState, seat: number): Promise<void> {
  const { deck, results } = await api<EndedRace>(`/api/races/${race.id}`);
  const stored = results.find((result) => result.seat === seat)?.record;
  const record = stored ?? dealt.peek()?.view.peek().record ?? [];
  if (deck) playingOn.value = { after: race.id, play: Play.local(deck, record) };
  else await retraceDaily(record);
}

/** Today's deck is secret, so the position is reached again in a practice attempt. */
async function retraceDaily(record: string[]): Promise<void> {
  await enterRoom({ type: "play_daily" });
  const play = await until(() => dealt.value);
  for (const move of record) {
    if (play.view.peek().faultIn(move)) await settled(play);
    if (play.move(move)) return;
  }
}

export function PlayOn({ play }: { play: Play }) {
  const stop = () => {
    playingOn.value = null;
  };
  return (
    <Stage
      title={t("room.kind_practice")}
      menu={<Menu play={play} />}
      heading={
        <Button look="quiet compact" icon="board" label={t("room.results")} onPress={stop}>
          <span>{t("room.results")}</span>
        </Button>
      }
      notes={<Stuck play={play} onGiveUp={stop} />}
      buttons={<UndoButton play={play} />}
    >
      <Table play={play} />
    </Stage>
  );
}
