import { useEffect, useState } from "preact/hooks";
import { announce } from "../../../browser/announce";
import type { Play } from "../../../game/rules/play";
import { isStuck } from "../../../game/rules/stuck";
import { usePainted } from "../../../game/table/hooks";
import { Button } from "../../../ui/Button";
import { t } from "../../../words/wording";
import { RestartQuestion, undo } from "./tableButtons";

/** Says that no useful move is left, and offers the ways out. It never blocks the table. */
export function Stuck({ play, onGiveUp }: { play: Play; onGiveUp(): void }) {
  return isStuck(usePainted(play.view)) ? <Notice play={play} onGiveUp={onGiveUp} /> : null;
}

function Notice({ play, onGiveUp }: Parameters<typeof Stuck>[0]) {
  const [dismissed, setDismissed] = useState(false);
  const [restarting, setRestarting] = useState(false);
  useEffect(() => announce(t("room.stuck")), []);
  if (dismissed) return null;
  return (
    <section class="table-note paper stuck" aria-label={t("room.stuck")}>
      <b>{t("room.stuck")}</b>
      <Button
        look="quiet"
        icon="close"
        label={t("room.close")}
        onPress={() => setDismissed(true)}
      />
      <div class="row even">
        {play.view.value.canUndo && (
          <Button look="compact undo" onPress={undo}>
            {t("room.undo")}
          </Button>
        )}
        <Button look="compact" onPress={() => setRestarting(true)}>
          {t("room.restart")}
        </Button>
        <Button look="compact" onPress={onGiveUp}>
          {t("room.give_up")}
        </Button>
      </div>
      {restarting && <RestartQuestion onClose={() => setRestarting(false)} />}
    </section>
  );
}
