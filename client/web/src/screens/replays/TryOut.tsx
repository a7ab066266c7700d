/** Playing on from a point in a reviewed game. The server never hears of it. */

import { useMemo } from "preact/hooks";
import { navigate } from "../../browser/router";
import { keyForGame } from "../../browser/storage";
import type { Card, Move } from "../../game/rules/notation";
import { Play } from "../../game/rules/play";
import { erase } from "../../game/rules/saved";
import type { GameRules } from "../../game/rules/view";
import { Table } from "../../game/table/Table";
import { Button } from "../../ui/Button";
import { t } from "../../words/wording";
import { Stage } from "../room/race/Stage";
import { Stuck } from "../room/race/Stuck";
import { UndoButton } from "../room/race/tableButtons";

/** One seat's game in an ended race whose cards are open. */
export interface PastGame {
  id: string;
  seat: string;
  deck: Card[];
  rules: GameRules;
  record: Move[];
  times: number[];
}

const keyOf = ({ id, seat }: PastGame, played: number) => keyForGame(`${id}/${seat}/try/${played}`);

/** Always afresh. Only a reload comes back to a try that is under way. */
export function tryFrom(game: PastGame, played: number): void {
  erase(keyOf(game, played));
  navigate(`?try=${played}`);
}

export function TryOut({ game, played }: { game: PastGame; played: number }) {
  const saveAs = useMemo(() => keyOf(game, played), [game.id, game.seat, played]);
  const play = useMemo(
    () =>
      Play.local(game.deck, game.record.slice(0, played), { ...game.rules, undo: true }, saveAs),
    [saveAs],
  );
  const stop = () => navigate(`/races/${game.id}/review/${game.seat}`, { replace: true });
  const hasWon = play.won.value;
  return (
    <Stage
      title={t("replays.try")}
      menu={null}
      heading={
        <Button
          look={hasWon ? "primary compact" : "quiet compact"}
          icon="back"
          label={t("room.review")}
          onPress={stop}
        >
          <span>{t("room.review")}</span>
        </Button>
      }
      rivals={
        <p class="trying soft" role="status">
          {hasWon ? t("replays.try_won") : t("replays.trying", { number: played + 1 })}
        </p>
      }
      notes={<Stuck play={play} onGiveUp={stop} />}
      buttons={<UndoButton />}
    >
      <Table play={play} />
    </Stage>
  );
}
