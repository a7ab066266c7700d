/** Playing on after a race has ended. Nothing here changes its result. */

import { useMemo } from "preact/hooks";
import { keyForGame, remembered } from "../../../browser/storage";
import type { Card, Move } from "../../../game/rules/notation";
import { Play } from "../../../game/rules/play";
import { Table } from "../../../game/table/Table";
import { enterRoom } from "../../../session/enterRoom";
import { play as dealt } from "../../../session/state";
import { Button } from "../../../ui/Button";
import type { EndedRace } from "../../../wire/api";
import { api } from "../../../wire/http";
import { me } from "../../../wire/me";
import type { RaceState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { Menu } from "./Menu";
import { Stage } from "./Stage";
import { Stuck } from "./Stuck";
import { UndoButton } from "./tableButtons";
import { settled, until } from "./until";

/** Remembered, so that a reload comes back to the game. Its moves are saved as any game's are. */
const chosen = remembered<{ after: string; player?: string; deck: Card[]; record: Move[] } | null>(
  "playing-on",
  null,
);

export function isPlayingOn({ id }: RaceState): boolean {
  return chosen.value?.after === id && chosen.value.player === me.value?.player;
}

export async function playOn(race: RaceState, seat: number): Promise<void> {
  const { deck, results } = await api<EndedRace>(`/api/races/${race.id}`);
  const stored = results.find((result) => result.seat === seat)?.record;
  const record = stored ?? dealt.peek()?.view.peek().record ?? [];
  if (deck) chosen.value = { after: race.id, player: me.peek()?.player, deck, record };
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

export function PlayOn({ race }: { race: RaceState }) {
  const play = useMemo(() => {
    const { after, player, deck = [], record = [] } = chosen.peek() ?? {};
    const rules = { ...race.rules, undo: true };
    return Play.local(deck, record, rules, keyForGame(`${after}/${player}/playing-on`));
  }, []);
  const stop = () => {
    if (play.won.peek()) play.forget();
    chosen.value = null;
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
      buttons={<UndoButton />}
    >
      <Table play={play} />
    </Stage>
  );
}
